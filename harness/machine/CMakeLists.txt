sf_module(machine PUBLIC sf_data PRIVATE PkgConfig::HWLOC)
target_compile_definitions(sf_machine PRIVATE
                           SF_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|i.86)$")
  pkg_check_modules(CPUID REQUIRED IMPORTED_TARGET libcpuid>=0.5)
  target_link_libraries(sf_machine PRIVATE PkgConfig::CPUID)
  target_compile_definitions(sf_machine PRIVATE SF_HAVE_CPUID)
  if(CPUID_VERSION VERSION_GREATER_EQUAL 0.7)
    target_compile_definitions(sf_machine PRIVATE SF_CPUID_HAS_X86_MEMBER)
  endif()
endif()

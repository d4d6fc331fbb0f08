file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(sf_test_support STATIC ${support})
target_include_directories(sf_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sf_test_support PUBLIC PkgConfig::CMOCKA sf_data)

# The tests put the program's folder first on PATH. In a cross-build that folder holds scripts
# that stand in for the program and for the compilers.
set(program $<TARGET_FILE:scalefit>)
if(CMAKE_CROSSCOMPILING)
  function(sf_stand_in name)
    list(JOIN ARGN "' '" words)
    file(GENERATE OUTPUT emulated/${name} CONTENT "#!/bin/sh\nexec '${words}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endfunction()
  sf_stand_in(scalefit ${CMAKE_CROSSCOMPILING_EMULATOR} ${program})
  sf_stand_in(cc ${CMAKE_C_COMPILER} -idirafter ${CMAKE_SYSROOT}/usr/include)
  sf_stand_in(c++ ${CMAKE_CXX_COMPILER})
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated/scalefit)
endif()
target_compile_definitions(sf_test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PRIVATE PROGRAM="${program}")
add_dependencies(sf_test_support scalefit)

# One program a file. Those in unit/MODULE see that module and what it uses; those in e2e run the
# real program, and compile what they need from plugins/.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/*.c e2e/*.c)
foreach(source IN LISTS tests)
  string(REGEX MATCH "([^/]+)/([^/]+)\\.c$" _ ${source})
  set(group ${CMAKE_MATCH_1})
  set(name ${group}_${CMAKE_MATCH_2})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sf_test_support $<TARGET_NAME_IF_EXISTS:sf_${group}>)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT G_SLICE=always-malloc TIMEOUT 600)
endforeach()
target_link_libraries(e2e_huge_pages PRIVATE scalefit_headers)
target_compile_definitions(e2e_installed PRIVATE CMAKE="${CMAKE_COMMAND}"
                           BINARY_DIR="${PROJECT_BINARY_DIR}")

# The system's Python comes first, since that is the one that sees python3-jsonschema.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME schemas
         COMMAND ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema/check.py ${program})
set_tests_properties(schemas PROPERTIES TIMEOUT 600
                     ENVIRONMENT "G_SLICE=always-malloc;CC=${CMAKE_C_COMPILER}")

add_subdirectory(fuzz)

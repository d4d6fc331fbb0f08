add_library(scalefit_headers INTERFACE)
target_include_directories(scalefit_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

pkg_check_modules(CK REQUIRED IMPORTED_TARGET ck)
add_library(sf_workloads STATIC)
target_link_libraries(sf_workloads PUBLIC scalefit_headers PRIVATE PkgConfig::CK Threads::Threads)

# Every file is an ordinary plug-in. Renaming its descriptor lets them share one program, where
# the NULL-terminated array sf_built_in_KINDs lists them.
function(sf_build_in kind pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  set(declarations "#include <scalefit/${kind}.h>\n")
  set(rows "")
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(MAKE_C_IDENTIFIER sf_${kind}_${name} symbol)
    set_source_files_properties(${source} PROPERTIES
                                COMPILE_DEFINITIONS scalefit_${kind}_plugin=${symbol})
    string(APPEND declarations "extern const struct scalefit_${kind} ${symbol};\n")
    string(APPEND rows "&${symbol}, ")
  endforeach()
  set(table ${CMAKE_CURRENT_BINARY_DIR}/${kind}s.c)
  file(CONFIGURE OUTPUT ${table} @ONLY CONTENT
       "${declarations}const struct scalefit_${kind} *const sf_built_in_${kind}s[] = {${rows}0};\n")
  target_sources(sf_workloads PRIVATE ${sources} ${table})
endfunction()

sf_build_in(workload *.c)
sf_build_in(lock locks/*.c)

sf_module(worker PUBLIC sf_bare sf_workloads Threads::Threads ${CMAKE_DL_LIBS})

# Any library but libc would stand between a plug-in and its own.
add_executable(scalefit-worker main.c)
target_link_libraries(scalefit-worker PRIVATE sf_worker)
target_link_options(scalefit-worker PRIVATE LINKER:--as-needed LINKER:-z,now)
set_target_properties(scalefit-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SCALEFIT_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # A shared run-time refuses to be loaded after a plug-in.
  target_link_options(scalefit-worker PRIVATE -static-libasan -static-libtsan -static-libubsan)
endif()

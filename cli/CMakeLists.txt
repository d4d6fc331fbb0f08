sf_module(cli PUBLIC sf_survey sf_report sf_import)

add_executable(scalefit main.c)
target_link_libraries(scalefit PRIVATE sf_cli)
set_target_properties(scalefit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

sf_module(cli PUBLIC sf_jobs sf_report sf_import sf_lesson)

file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/lessons/*.json)
sf_embed(sf_cli sf_lesson_files ${lessons})

add_executable(scalefit main.c)
target_link_libraries(scalefit PRIVATE sf_cli)
set_target_properties(scalefit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(scalefit scalefit-worker)

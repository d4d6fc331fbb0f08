sf_module(run PUBLIC sf_machine sf_model sf_workloads PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/scalefit/*.h)
sf_embed(sf_run sf_plugin_headers ${headers})

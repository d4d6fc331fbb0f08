sf_module(measure PUBLIC sf_machine sf_model sf_process sf_worker)

include(GNUInstallDirs)
file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/scalefit)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
if(emulator)
  set(emulated_root ${CMAKE_SYSROOT})
endif()
target_compile_definitions(sf_measure PRIVATE SF_INSTALLED_WORKER_FOLDER="${installed}"
                           SF_EMULATOR="${emulator}" SF_EMULATED_ROOT="${emulated_root}")

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/scalefit/*.h)
sf_embed(sf_measure sf_plugin_headers ${headers})

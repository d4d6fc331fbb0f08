# What `cmake --install` installs. Nothing in it names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

install(DIRECTORY include/scalefit TYPE INCLUDE)
install(DIRECTORY configs examples DESTINATION ${data}/scalefit)
install(DIRECTORY schemas DESTINATION ${data}/scalefit)
install(FILES results/sample.json DESTINATION ${data}/scalefit/results)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

file(READ LICENSE licence)
configure_file(cmake/copyright.in copyright @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC)

# Plug-ins need only the headers, which are the same on every architecture.
file(RELATIVE_PATH pkgconfig_to_include
     ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/scalefit.pc.in scalefit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/scalefit.pc DESTINATION ${data}/pkgconfig)

set_target_properties(scalefit_headers PROPERTIES EXPORT_NAME headers)
install(TARGETS scalefit_headers EXPORT scalefit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS scalefit EXPORT scalefit)
install(TARGETS scalefit-worker DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/scalefit)
install(EXPORT scalefit NAMESPACE scalefit:: FILE scalefitConfig.cmake
        DESTINATION ${data}/cmake/scalefit)
write_basic_package_version_file(scalefitConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/scalefitConfigVersion.cmake DESTINATION ${data}/cmake/scalefit)

install(FILES cli/completion/scalefit.bash DESTINATION ${data}/bash-completion/completions
        RENAME scalefit)
install(FILES cli/completion/scalefit.fish DESTINATION ${data}/fish/vendor_completions.d)

# The program writes its own man page. A cross-build runs it under the emulator, or runs a native
# build of the same version.
set(SCALEFIT_NATIVE_PROGRAM "" CACHE FILEPATH "For a cross-build, a scalefit that can run here")
if(SCALEFIT_NATIVE_PROGRAM)
  set(writer ${SCALEFIT_NATIVE_PROGRAM})
elseif(CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING)
  set(writer ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_BINARY_DIR}/scalefit)
endif()
configure_file(cmake/install-late.cmake.in install-late.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/install-late.cmake)

# The .deb that `cpack` makes. Its maintainer and date are those of the last commit.
execute_process(COMMAND git log -1 "--format=%an <%ae>;%aD" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
list(POP_FRONT commit author date)
set(SCALEFIT_MAINTAINER "" CACHE STRING "NAME <ADDRESS> for the .deb, if not the last commit's author")
set(CPACK_PACKAGE_CONTACT "${author}")
if(SCALEFIT_MAINTAINER)
  set(CPACK_PACKAGE_CONTACT "${SCALEFIT_MAINTAINER}")
endif()
if(NOT date)
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "measure and fit multi-core scaling")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "scalefit pins threads, sweeps the number of workers over built-in workloads,
plug-ins or any command, fits the Universal Scalability Law, and reports the
serial fraction that each size implies. It can also gate a change to a lock
in continuous integration, and give lessons with live measurements.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins that are given as source are compiled when they are run.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++ | c++-compiler, hwloc, libck-dev")
set(CPACK_VERBATIM_VARIABLES ON)

# Debian wants a changelog in every package.
file(CONFIGURE OUTPUT changelog @ONLY CONTENT "scalefit (@PROJECT_VERSION@) unstable; urgency=medium

  * Built from the source of version @PROJECT_VERSION@.

 -- @CPACK_PACKAGE_CONTACT@  @date@
")
configure_file(cmake/add-changelog.cmake.in add-changelog.cmake @ONLY)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/add-changelog.cmake)
include(CPack)

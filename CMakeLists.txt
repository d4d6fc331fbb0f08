cmake_minimum_required(VERSION 3.18)
project(scalefit VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Measures multi-core scaling and fits the Universal Scalability Law")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(SCALEFIT_WERROR "Treat warnings as errors" OFF)
set(SCALEFIT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

add_compile_definitions(_GNU_SOURCE SCALEFIT_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes)
if(SCALEFIT_WERROR)
  add_compile_options(-Werror)
endif()
if(SCALEFIT_SANITIZE)
  add_compile_options(-g -fsanitize=${SCALEFIT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SCALEFIT_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(GSL REQUIRED IMPORTED_TARGET gsl)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.4)

include(cmake/modules.cmake)
add_subdirectory(analysis/base)
add_subdirectory(analysis/data)
add_subdirectory(analysis/model)
add_subdirectory(analysis/report)
add_subdirectory(workloads)
add_subdirectory(harness/machine)
add_subdirectory(harness/run)
add_subdirectory(cli)

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
option(BUILD_TESTING "Build the tests" ${CMOCKA_FOUND})
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

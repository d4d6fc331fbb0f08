# Cross-builds for 64-bit Arm with Debian's cross compiler, and runs the result under qemu-user.
# AARCH64_SYSROOT in the environment names the folder that holds the arm64 libraries; without it
# they are expected beside the native ones, as dpkg's multiarch installs them.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)

set(AARCH64_SYSROOT "$ENV{AARCH64_SYSROOT}" CACHE PATH "Where the arm64 libraries are unpacked")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES AARCH64_SYSROOT)
set(CMAKE_SYSROOT ${AARCH64_SYSROOT})
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${AARCH64_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR}
    ${AARCH64_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${AARCH64_SYSROOT}/usr/share/pkgconfig)

find_program(QEMU_AARCH64 qemu-aarch64)
if(QEMU_AARCH64)
  set(CMAKE_CROSSCOMPILING_EMULATOR ${QEMU_AARCH64} -L ${AARCH64_SYSROOT}/)
endif()

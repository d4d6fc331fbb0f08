#!/usr/bin/env bash
# Cross-builds for aarch64 on Debian or Ubuntu, and runs the tests under qemu-user.
# usage: tests/install/aarch64.sh [CTEST-OPTION...]
set -euo pipefail
cd "$(dirname "$0")/../.."

readonly WORK=$PWD/build-ci/aarch64
export AARCH64_SYSROOT=$WORK/sysroot

# apt keeps its state in the work folder, so this machine's packages and architectures stay as they are.
apt_for_arm() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1 \
        -o Dir::State::Lists="$WORK/apt/lists" -o Dir::State::Status=/dev/null \
        -o Dir::Cache="$WORK/apt" "$@"
}

unpack_sysroot() {
    local partial=$AARCH64_SYSROOT.partial package link
    mkdir -p "$WORK"/apt/{lists,archives}/partial "$partial/usr/lib"
    ln -sfn usr/lib "$partial/lib"
    apt_for_arm update || echo "the package lists could not all be updated" >&2
    apt_for_arm install -y --download-only --no-install-recommends libstdc++6 libcmocka-dev \
        libhwloc-dev libjansson-dev libyajl-dev libglib2.0-dev libgsl-dev libcsv-dev libck-dev
    for package in "$WORK"/apt/archives/lib*.deb "$WORK"/apt/archives/{linux-libc,zlib}*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$partial"
    done
    # Absolute links would lead out of the folder.
    find "$partial" -lname '/*' -print0 | while read -rd '' link; do
        ln -sfnr "$partial$(readlink "$link")" "$link"
    done
    mv "$partial" "$AARCH64_SYSROOT"
}

./bootstrap install gcc-aarch64-linux-gnu g++-aarch64-linux-gnu qemu-user
[[ -d $AARCH64_SYSROOT ]] || unpack_sysroot
cmake -S . -B "$WORK/build" --log-level=WARNING --no-warn-unused-cli -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TOOLCHAIN_FILE=cmake/aarch64.cmake -DBUILD_TESTING=ON -DSCALEFIT_WERROR=ON
cmake --build "$WORK/build" --parallel "$(nproc)"
cd "$WORK/build"
exec ctest --output-on-failure --no-tests=error "$@"

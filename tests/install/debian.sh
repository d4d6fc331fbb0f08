#!/usr/bin/env bash
# Checks the last commit in a minimal Debian that debootstrap makes. Needs root.
# usage: tests/install/debian.sh [STAGE...]
# SUITE and MIRROR go to debootstrap. WORK is where the systems are kept.
set -euo pipefail
cd "$(dirname "$0")/../.."

readonly STAGES=(bare missing root sudo prefix deb)
readonly WORK=${WORK:-$PWD/build-ci/debian}

# inside SYSTEM USER SCRIPT; the mounts, and any process left, end with the command.
inside() {
    # shellcheck disable=SC2016 # expanded by the inner shell
    unshare --mount --pid --kill-child sh -ec '
        mount --bind "$0" "$0"
        mount -t proc proc "$0/proc"
        mount -t sysfs -o ro sysfs "$0/sys"
        chroot "$0" /sbin/runuser -l "$1" -c "set -e; $2"' "$WORK/$1" "$2" "$3"
}

# A copy of the bare system, with the repository at /origin.git and a user who has no rights.
fresh() {
    rm -rf "${WORK:?}/$1"
    cp -a "$WORK/bare" "$WORK/$1"
    inside "$1" root 'useradd -m -s /bin/sh user'
    git clone -q --bare --no-local . "$WORK/$1/origin.git"
    git archive --prefix=home/user/scalefit/ HEAD | tar -x -C "$WORK/$1"
    inside "$1" root 'chown -R user: /home/user /origin.git'
}

# The checkout is gone, and the user works in a folder of their own, then in one that is not.
use_installed() {
    inside "$1" root 'rm -rf /home/user/scalefit /home/user/clone /origin.git'
    # shellcheck disable=SC2016 # expanded by the inner shell
    inside "$1" user '
        cp '"$2"'/share/scalefit/examples/ticket-lock.c old.c
        sed "s/(void)local;/for (volatile int i = 0; i < 2000; i++) {}/" old.c > new.c
        for folder in "$HOME" /; do
            cd "$folder"
            scalefit run
            scalefit demo
            scalefit demo amdahl
            status=0
            scalefit compare ~/old.c ~/new.c || status=$?
            [ $status = 1 ]
        done
        for folder in ~/results ~/.local/state/scalefit/results; do
            ls $folder/run-*.json $folder/demo-*.json $folder/compare-*.json
        done'
}

stage_bare() {
    ./bootstrap install debootstrap:debootstrap
    mkdir -p "$WORK"
    [[ -d $WORK/bare ]] && return
    rm -rf "$WORK/partial"
    debootstrap --variant=minbase "${SUITE:-stable}" "$WORK/partial" ${MIRROR:+"$MIRROR"}
    mv "$WORK/partial" "$WORK/bare"
}

stage_missing() {
    local status=0 output
    fresh missing
    output=$(inside missing user 'scalefit/bootstrap run' 2>&1) || status=$?
    echo "$output"
    [[ $status == 2 && $output == *'apt-get install gcc '*libhwloc-dev* ]]
}

stage_root() {
    fresh root
    inside root root 'cd /home/user/scalefit; ./bootstrap run; ./bootstrap test'
}

stage_sudo() {
    fresh sudo
    inside sudo root 'apt-get -qq update; apt-get -qq install -y sudo
                      echo "user ALL=(ALL) NOPASSWD: ALL" > /etc/sudoers.d/user'
    inside sudo user 'cd scalefit; ./bootstrap run; ./bootstrap test'
}

# Goes on in the system of the sudo stage, and leaves a package for the next.
stage_prefix() {
    inside sudo user 'git clone -q file:///origin.git clone; cd clone
                      ./bootstrap deb; sudo cmake --install build'
    cp "$WORK"/sudo/home/user/clone/build/scalefit_*.deb "$WORK/scalefit.deb"
    inside sudo root 'rm /etc/sudoers.d/user'
    use_installed sudo /usr/local
}

# Nothing is there but what the package depends on or recommends.
stage_deb() {
    fresh deb
    cp "$WORK/scalefit.deb" "$WORK/deb/"
    inside deb root 'apt-get -qq update
                     DEBIAN_FRONTEND=noninteractive apt-get -qq install -y /scalefit.deb'
    use_installed deb /usr
}

(($# > 0)) || set -- "${STAGES[@]}"
for stage; do
    echo "== $stage"
    "stage_$stage"
done
echo "== passed: $*"

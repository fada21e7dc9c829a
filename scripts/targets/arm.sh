# shellcheck shell=bash disable=SC2154
# Linux on 64-bit ARM, for scripts/cross, which sets $build.
# shellcheck source=scripts/debian.sh
source scripts/debian.sh

# The sandbox needs that machine's X11, which cmake/toolchains/arm.cmake looks for in this folder.
unpack_x11() (
    local apt=(own_apt "$build/x11/apt" deb bookworm -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    mkdir -p "$build/x11/packages"
    cd "$build/x11/packages" || exit
    "${apt[@]}" update
    "${apt[@]}" download x11proto-dev libx11-{dev,6} libxext{-dev,6} libxcb1 libxau6 libxdmcp6 libbsd0 libmd0
    for package in *.deb; do dpkg-deb --extract "$package" ..; done
    touch ../.complete
)

scripts/packages g++-aarch64-linux-gnu qemu-user
scripts/sources command models tests
sandbox=${SCREE_BUILD_SANDBOX:-ON}
if [[ $sandbox != OFF ]]; then
    scripts/sources sandbox
    [[ -f $build/x11/.complete ]] || unpack_x11
fi
configure_and_build -DSCREE_BUILD_SANDBOX="$sandbox" -DSCREE_PRECOMPILE=ON -DSCREE_ARM_X11="$build/x11"

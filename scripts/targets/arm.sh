# shellcheck shell=bash
# Linux on 64-bit ARM, for scripts/cross.
scripts/packages g++-aarch64-linux-gnu qemu-user
configure_and_build -DSCREE_BUILD_APPS=OFF -DSCREE_BUILD_TESTS=OFF

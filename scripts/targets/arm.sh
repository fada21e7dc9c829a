# shellcheck shell=bash
# Linux on 64-bit ARM, for scripts/cross. The sandbox would need that machine's X11 or Wayland.
scripts/packages g++-aarch64-linux-gnu qemu-user
scripts/sources command tests
configure_and_build -DSCREE_BUILD_SANDBOX=OFF -DSCREE_PRECOMPILE=ON

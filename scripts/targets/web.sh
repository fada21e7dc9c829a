# shellcheck shell=bash disable=SC2154
# WebAssembly, for scripts/cross, which sets $tools.
conda_tools emscripten emscripten=4.0.9
# That folder has its own compilers and Python too, so it is on the PATH for this build alone.
PATH=$tools/bin:$PATH configure_and_build -DSCREE_BUILD_APPS=OFF -DSCREE_INSTALL=OFF \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$tools/bin/node"

# shellcheck shell=bash disable=SC2154
# WebAssembly, for scripts/cross, which sets $tools.
conda_tools emscripten emscripten=4.0.9
# That folder has its own compilers and Python too, so it is on the PATH for this build alone.
# Its wasm-opt is too old for its emcc, so the link stays at a level that does not call it, and
# cmake/Web.cmake calls it instead.
PATH=$tools/bin:$PATH configure_and_build -DSCREE_BUILD_APPS=OFF -DSCREE_INSTALL=OFF -DSCREE_PRECOMPILE=ON \
    -DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O1 -DCMAKE_CROSSCOMPILING_EMULATOR="$tools/bin/node"
if ((${#build_arguments[@]} == 0)); then
    PATH=$tools/bin:$PATH bindings/web/build
fi

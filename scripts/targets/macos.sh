# shellcheck shell=bash disable=SC2154
# The libraries for macOS on 64-bit ARM, for scripts/cross, which sets $build and $tools.
conda_tools zig zig=0.15.2

# wrap_zig COMMAND [ARGUMENT...]
wrap_zig() {
    printf '#!/usr/bin/env bash\nZIG_GLOBAL_CACHE_DIR=%q exec %q %s "$@"\n' \
        "$tools/cache" "$tools/bin/zig" "$*" >"$build/zig/$1"
    chmod +x "$build/zig/$1"
}
mkdir -p "$build/zig"
wrap_zig ar
wrap_zig ranlib
for compiler in cc c++; do
    wrap_zig "$compiler" -target aarch64-macos -fno-sanitize=undefined -g0
done

configure_and_build -DSCREE_ZIG_TOOLS="$build/zig" -DSCREE_BUILD_APPS=OFF -DSCREE_BUILD_TESTS=OFF

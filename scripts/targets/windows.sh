# shellcheck shell=bash disable=SC2154
# Windows on x64, for scripts/cross.
scripts/packages g++-mingw-w64-x86-64-posix wine wine64
scripts/sources command models tests
sandbox=${SCREE_BUILD_SANDBOX:-ON}
[[ $sandbox == OFF ]] || scripts/sources sandbox
configure_and_build -DSCREE_BUILD_BENCHMARKS=ON -DSCREE_PRECOMPILE=ON -DSCREE_BUILD_SANDBOX="$sandbox"
if ((${#build_arguments[@]} == 0)); then
    cpack --config "$build/CPackConfig.cmake" -B "$build"
fi

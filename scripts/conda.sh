# shellcheck shell=bash
# Programs that Debian lacks. It is sourced from the root of the project.

# conda_tools NAME PACKAGE... installs them from conda-forge, and sets `tools` to their folder.
conda_tools() {
    tools=${SCREE_TOOLS:-$PWD/build/tools}/$1
    [[ ! -f $tools/.complete ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "$0 needs micromamba, to install ${*:2} from conda-forge" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "${@:2}"
    touch "$tools/.complete"
}

# build_csharp PROJECT_FOLDER installs .NET, and builds into build/csharp/bin/PROJECT/release.
build_csharp() {
    conda_tools dotnet dotnet-sdk=8
    export DOTNET_ROOT=$tools/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_HOME=$PWD/build/csharp
    "$DOTNET_ROOT/dotnet" build "$1" --configuration Release --artifacts-path build/csharp \
        --disable-build-servers --verbosity quiet -p:RestoreConfigFile="$PWD/bindings/csharp/nuget.config"
}

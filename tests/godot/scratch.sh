# shellcheck shell=bash
# Sourced by `run` and `lint`: copies the project and its tests to $project, under a scratch HOME.
# GODOT and GODOT_SERVER name other builds of Godot 3.

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
project=$scratch/project

clean_up() {
    local job
    for job in $(jobs -p); do
        kill "$job" 2>/dev/null || true
    done
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

need() {
    if ! command -v "$1" >/dev/null; then
        echo "$1 is missing: run scripts/setup --test" >&2
        exit 1
    fi
}

export HOME=$scratch/home
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
mkdir -p "$HOME"/{.cache,.config,.local/share}
# Godot reports the C locale as an error.
export LANG=en_US.UTF-8
cp -r "$root/bindings/godot" "$project"
cp -r "$root/tests/godot" "$project/tests"

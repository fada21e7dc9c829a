# shellcheck shell=bash
# Godot 4, which only Debian's unstable suite has. It is sourced from the root of the project.
# shellcheck source=scripts/debian.sh
source scripts/debian.sh

# get_godot4 sets `godot4` to a command that runs it, and `godot4_header` to the folder of its
# gdextension_interface.h. It takes $GODOT4, or else unpacks the package, but never installs it.
# It fails if there is none to be had.
get_godot4() {
    godot4_header=${SCREE_TOOLS:-$PWD/build/tools}/godot4
    godot4=${GODOT4:-$godot4_header/godot}
    mkdir -p "$godot4_header"
    [[ -n ${GODOT4:-} || -x $godot4 ]] || unpack_godot4 "$godot4_header" || return 1
    [[ -f $godot4_header/gdextension_interface.h ]] ||
        (cd "$godot4_header" && "$godot4" --headless --dump-gdextension-interface >/dev/null)
}

unpack_godot4() {
    local apt=(own_apt "$1/apt" deb sid) package libraries=$1/usr/lib/x86_64-linux-gnu
    [[ -f $debian_keyring && -n $(debian_mirror) ]] && "${apt[@]}" update &&
        "${apt[@]}" install -y --download-only --no-install-recommends godot >/dev/null || return 1
    for package in "$1"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$1" || return 1; done
    rm -r "$1/apt"
    # It needs a later C library than the system's, but draws through the system's drivers.
    printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' "$libraries/ld-linux-x86-64.so.2" \
        "$libraries:$libraries/pulseaudio:/usr/lib/x86_64-linux-gnu" "$1/usr/bin/godot" >"$1/godot"
    chmod +x "$1/godot"
}

# Makes the project build/release/godot4, with the extension in it. get_godot4 comes first.
build_godot4_extension() {
    cmake --preset release --log-level=WARNING -DSCREE_GODOT4_HEADER_FOLDER="$godot4_header"
    cmake --build --preset release --target scree_godot4
}

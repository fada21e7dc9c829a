# shellcheck shell=bash
# Lets scripts fetch from Debian's archive what the system's own apt is not set up for.

debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

# Prints nothing if apt knows none.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# own_apt FOLDER deb|deb-src SUITE ARGUMENT... runs apt with lists of its own in the folder, so that
# the system's stay as they are.
own_apt() {
    local state=$1
    mkdir -p "$state"/{lists/partial,archives/partial,none}
    touch "$state/status"
    echo "$2 [signed-by=$debian_keyring] $(debian_mirror) $3 main" >"$state/sources.list"
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/none" \
        -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" \
        -o Dir::Cache="$state" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" "${@:4}"
}

# shellcheck shell=bash
# Completes scree and scree-sandbox from their own help, and otherwise with file names.
_scree() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} command=() words=
    if [[ ${program##*/} == scree ]] && ((COMP_CWORD > 1)); then
        command=("${COMP_WORDS[1]}")
    fi
    if [[ $word == -* ]]; then
        words=$("$program" "${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
    elif [[ ${program##*/} == scree ]] && ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\).*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _scree scree scree-sandbox

# Completion for scalefit in bash. The program knows what fits; see cli/complete.h in its source.
# shellcheck shell=bash

_scalefit() {
    local line=${COMP_LINE:0:COMP_POINT} words kind word kept
    # shellcheck disable=SC2162 # a backslash keeps a space within its word
    read -a words <<<"$line"
    [[ $line != *[^\\][[:space:]] ]] || words+=("")
    # Bash replaces only $2, which is what follows the last : or = of the word.
    kept=${words[-1]%"$2"}
    COMPREPLY=()
    {
        read -r kind
        while IFS=$'\t' read -r word _; do
            COMPREPLY+=("${word#"$kept"}")
        done
    } < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
    case $kind in
    files) kind='file' ;;
    folders) kind=directory ;;
    programs) kind='command' ;;
    *) return 0 ;;
    esac
    compopt -o filenames
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -A "$kind" -- "$2")
}

complete -F _scalefit scalefit

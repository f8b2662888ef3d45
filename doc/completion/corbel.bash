# Completion for bash. Commands, options, procedures and inputs come from the program itself.
# shellcheck shell=bash

# Describes the first procedure file on the command line.
_corbel_describe() {
    local word
    for word in "${COMP_WORDS[@]:1}"; do
        word=${word/#\~/$HOME}
        if [[ $word == *.corbel && -f $word ]]; then
            "$1" describe -- "$word" 2>/dev/null
            return
        fi
    done
}

_corbel() {
    local program=${1/#\~/$HOME} typed=$2 before=$3 commands command=edit word words='' files=no
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    commands=$("$program" --help | sed -n 's/^  corbel \([a-z]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
            command=$word
            break
        fi
    done

    case $before in
    --view) words='corner front back left right top bottom' ;;
    --quality) words='good draft' ;;
    --draw) words='shaded wireframe bounds' ;;
    --ground) words='none shadow grid' ;;
    --heat-by) words='auto model procedure row' ;;
    --heat) words='triangles cost time stack depth memory tier state' ;;
    --display) words='ascii blocks sixel kitty iterm auto' ;;
    --colours) words='16 256 24bit' ;;
    --unit) words='mm cm m in' ;;
    --up) words='X Y Z -X -Y -Z' ;;
    --from | examples) words=$("$program" examples | sed -n 's/^\([a-z_]\{1,\}\) .*/\1/p') ;;
    ops) words=$("$program" ops | sed -n 's/^\([a-z_0-9]*\)(.*/\1/p') ;;
    --proc) words=$(_corbel_describe "$program" | sed -n 's/^\([A-Za-z_0-9]\{1,\}\).*/\1/p') ;;
    -D | --define | --sweep)
        words=$(_corbel_describe "$program" | sed -n 's/^    in  \([A-Za-z_0-9]*\) *:.*/\1=/p')
        compopt -o nospace 2>/dev/null
        ;;
    *)
        if [[ $typed == -* ]]; then
            words=$("$program" "$command" --help | sed -n 's/^  ... \(--[a-z-]*\).*/\1/p')
        else
            files=yes
            ((COMP_CWORD == 1)) && words=$commands
        fi
        ;;
    esac

    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
    if [[ $files == yes ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
    fi
}

complete -F _corbel corbel

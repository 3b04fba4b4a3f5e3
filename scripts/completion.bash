# shellcheck shell=bash
# Bash completion. Commands, flags and names all come from the command itself.

_mazebench() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} section='' words=''
    case $previous in
    --algo) section=generators ;;
    --graph | --kernel | --queue | --suite) section=${previous#--}s ;;
    esac
    if [ -n "$section" ]; then
        words=$("$1" list | awk -v section="$section" '/^[^ ]/ { on = $1 == section } on && /^ / { print $1 }')
    elif [ "$COMP_CWORD" -eq 1 ]; then
        words="$("$1" --help | awk '/^  / { print $1 }') --help --version"
    elif [[ $current == -* ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  --/ { print $1 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _mazebench mazebench

# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. It asks clrun, so it cannot go stale.
_clrun() {
  local program=$1 word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=run commands choices=""
  commands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=${COMP_WORDS[1]}

  if [[ $previous == --level ]]; then
    choices="quick standard full"
  elif [[ $previous == -d || $previous == --device ]]; then
    choices="cpu gpu accelerator"
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --help | sed -n 's/^  \(-[a-z],\)\{0,1\}\(--[a-z-]*\).*/\2/p')
  elif [[ $previous =~ ^--(json|junit|html|baseline)$ ]]; then
    choices=""
  elif [[ $command == run || $command == list ]]; then
    # Ids, up to the '/' after what is typed.
    choices=$("$program" list | WORD=$word awk 'index($0, ENVIRON["WORD"]) == 1 {
      slash = index(substr($0, length(ENVIRON["WORD"]) + 1), "/")
      print slash ? substr($0, 1, length(ENVIRON["WORD"]) + slash) : $0
    }' | uniq)
    ((COMP_CWORD == 1)) && choices+=" $commands"
  fi
  # shellcheck disable=SC2207 # zsh has no mapfile, and no choice holds a space
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
  [[ ${COMPREPLY[0]-} == */ ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _clrun clrun

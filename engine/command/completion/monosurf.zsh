#compdef monosurf
# Load with: source <(monosurf completion zsh)
_monosurf() {
  local -a found
  found=(${(f)"$(monosurf complete-words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _monosurf ]]; then _monosurf "$@"; else compdef _monosurf monosurf; fi

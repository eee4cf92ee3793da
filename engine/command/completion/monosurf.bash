# Load with: source <(monosurf completion bash)
_monosurf() {
  mapfile -t COMPREPLY < <(monosurf complete-words -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _monosurf monosurf

# Load with: monosurf completion fish | source
function __monosurf_complete
    set -l typed (commandline -ct)
    set -l found (monosurf complete-words -- (commandline -opc)[2..] "$typed" 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$typed"
    end
end
complete -c monosurf -f -a '(__monosurf_complete)'

# Completion for scalefit in fish. The program knows what fits; see cli/complete.h in its source.

function __scalefit_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l lines ($words[1] --complete $words[2..] "$word" 2>/dev/null)
    string join \n -- $lines[2..]
    set -l option (string match -r -- '^--[^=]*=' "$word")
    set -l path (string replace -r -- '^--[^=]*=' '' "$word")
    switch "$lines[1]"
        case files
            string join \n -- "$option"(__fish_complete_path "$path")
        case folders
            string join \n -- "$option"(__fish_complete_directories "$path")
        case programs
            __fish_complete_command
    end
end

complete -c scalefit -f -a '(__scalefit_complete)'

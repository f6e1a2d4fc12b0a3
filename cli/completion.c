/* Writes a bash script from the table of commands, so that the two cannot disagree. */
#include <string.h>

#include "terminal.h"

static void print_command_case(const Command *command)
{
    const Option *option = NULL;
    print("    %s) options='", command->name);
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        print("%s ", option->name);
    }
    print_line("' ;;");
}

static void print_target_names(const onnxsurg_targets *targets)
{
    const onnxsurg_target_info *target = NULL;
    for (size_t i = 0; (target = onnxsurg_targets_at(targets, i)); i++) {
        print("%s ", target->name);
        for (size_t j = 0; j < target->alias_count; j++) {
            print("%s ", target->aliases[j]);
        }
    }
}

static ExitStatus run(const Invocation *call)
{
    const char *shell = call->operands[0];
    if (shell && strcmp(shell, "bash") != 0) {
        return fail("there is completion for bash only; in zsh, run bashcompinit first");
    }

    onnxsurg_targets *targets = NULL;
    if (outcome(onnxsurg_targets_list(NULL, &targets)) != EXIT_CLEAN) {
        return EXIT_TROUBLE;
    }

    const Command *command = NULL;
    print_line("_onnxsurg() {");
    print_line("    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]}");
    print_line("    local options= choices=");
    print_line("    case ${COMP_WORDS[1]} in");
    for (size_t i = 0; (command = command_at(i)); i++) {
        print_command_case(command);
    }
    print_line("    esac");
    print_line("    if [[ $COMP_CWORD = 1 || $before = help ]]; then");
    print("        choices='");
    for (size_t i = 0; (command = command_at(i)); i++) {
        print("%s ", command->name);
    }
    print_line("help --help --version'");
    print_line("    elif [[ $before = --target || $before = -t ]]; then");
    print("        choices='");
    print_target_names(targets);
    onnxsurg_targets_free(targets);
    print_line("'");
    print_line("    elif [[ $word = -* ]]; then");
    print_line("        choices=$options");
    print_line("    fi");
    print_line("    COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))");
    print_line("}");
    print_line("complete -o default -F _onnxsurg onnxsurg");
    return EXIT_CLEAN;
}

const Command completion_command = {
    .name = "completion",
    .operands = "[SHELL]",
    .summary = "print a script that completes commands and options in bash",
    .description = "Prints a script with which bash completes commands, options and targets. Put "
                   "the line below into ~/.bashrc. `meson install` needs no such step.",
    .examples = "eval \"$(onnxsurg completion bash)\"\n",
    .run = run,
};

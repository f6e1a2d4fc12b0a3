#include <string.h>

#include "command.h"

extern const Command check_command;
extern const Command completion_command;
extern const Command convert_command;
extern const Command diagnose_command;
extern const Command diff_command;
extern const Command edit_command;
extern const Command explain_command;
extern const Command extract_command;
extern const Command fix_command;
extern const Command fold_command;
extern const Command infer_command;
extern const Command info_command;
extern const Command merge_command;
extern const Command print_command;
extern const Command reduce_command;
extern const Command rewrite_command;
extern const Command simplify_command;
extern const Command targets_command;
extern const Command verify_command;

/* In the order of the help. */
static const Command *const commands[] = {
    &info_command,   &check_command,    &fix_command,        &explain_command,
    &reduce_command, &targets_command,  &simplify_command,   &infer_command,
    &fold_command,   &rewrite_command,  &convert_command,    &edit_command,

    &print_command,  &diff_command,     &extract_command,    &merge_command,
    &verify_command, &diagnose_command, &completion_command, NULL,
};

const Command *command_at(size_t index)
{
    return index < sizeof commands / sizeof commands[0] ? commands[index] : NULL;
}

const Command *command_named(const char *name)
{
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
    }
    return NULL;
}

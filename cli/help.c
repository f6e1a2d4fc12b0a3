#include "help.h"

#include <string.h>

#include "terminal.h"

enum {
    HELP_COLUMN = 28
};

static void print_heading(const char *heading)
{
    end_line();
    print_styled(STYLE_BOLD, "%s:", heading);
    end_line();
}

static void print_examples(const char *examples)
{
    print_heading("Examples");
    while (*examples) {
        size_t size = strcspn(examples, "\n");
        print_line("  %.*s", (int)size, examples);
        examples += size + (examples[size] != '\0');
    }
}

void print_overview(void)
{
    print_line("onnxsurg says why a runtime refuses an ONNX model, and repairs it.");
    print_heading("Usage");
    print_line("  onnxsurg COMMAND ARGUMENTS [OPTIONS]");
    print_line("  onnxsurg COMMAND --help");
    print_line("  onnxsurg --version");

    print_heading("Commands");
    const Command *command = NULL;
    for (size_t i = 0; (command = command_at(i)); i++) {
        print_styled(STYLE_CYAN, "  %-12s", command->name);
        print_wrapped(command->summary, 14, 14);
    }

    print_examples("onnxsurg check model.onnx --target trt8.6\n"
                   "onnxsurg fix model.onnx fixed.onnx --target trt8.6\n"
                   "onnxsurg simplify model.onnx small.onnx\n");

    print_heading("Exit status");
    print_line("  0  done, and clean");
    print_line("  1  errors remain in the model, or the models differ");
    print_line("  2  the command could not do its job; no file was changed");
}

static void print_option(const Option *option)
{
    /* A one-letter alias comes first in the list, and is the only one that is shown. */
    const char *alias = option->aliases;
    bool has_letter = alias && alias[1] != '-';
    char usage[2 * HELP_COLUMN];
    snprintf(usage, sizeof usage, "  %.2s%s %s%s%s", has_letter ? alias : "  ",
             has_letter ? "," : " ", option->name, option->value_name ? " " : "",
             option->value_name ? option->value_name : "");

    print_styled(STYLE_CYAN, "%s", usage);
    size_t column = strlen(usage);
    if (column + 2 > HELP_COLUMN) {
        end_line();
        column = 0;
    }
    print("%*s", (int)(HELP_COLUMN - column), "");
    print_wrapped(option->help, HELP_COLUMN, HELP_COLUMN);
}

void print_command_help(const Command *command)
{
    print_styled(STYLE_BOLD, "Usage:");
    const char *tail = strstr(command->operands, " --");
    int own = (int)(tail ? (size_t)(tail - command->operands) : strlen(command->operands));
    print_line(" onnxsurg %s %.*s [OPTIONS]%s", command->name, own, command->operands,
               tail ? tail : "");
    end_line();
    print_wrapped(command->description, 0, 0);

    print_heading("Options");
    const Option *option = NULL;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        print_option(option);
    }
    print_examples(command->examples);
}

#include <errno.h>
#include <string.h>

#include "arguments.h"
#include "help.h"
#include "models.h"
#include "os.h"
#include "terminal.h"

enum {
    MOST_COMMANDS = 64
};

static ExitStatus unknown_command(const char *word)
{
    const char *names[MOST_COMMANDS];
    size_t count = 0;
    while (count < MOST_COMMANDS && command_at(count)) {
        names[count] = command_at(count)->name;
        count++;
    }

    const char *meant = onnxsurg_suggest(word, names, count);
    if (meant) {
        return fail("there is no command '%s'; did you mean '%s'?", word, meant);
    }
    if (strstr(word, ".onnx")) {
        return fail("the command comes first, as in `onnxsurg check %s`; see `onnxsurg --help`",
                    word);
    }
    return fail("there is no command '%s'; see `onnxsurg --help`", word);
}

static ExitStatus show_help(const char *name)
{
    const Command *command = name ? command_named(name) : NULL;
    if (command) {
        print_command_help(command);
    } else if (name) {
        return unknown_command(name);
    } else {
        print_overview();
    }
    return EXIT_CLEAN;
}

static ExitStatus dispatch(const char *program, int count, char **words)
{
    if (count <= 0) {
        print_overview();
        return fail("no command was given");
    }
    if (strcmp(words[0], "help") == 0 || asks_for_help(1, words)) {
        return show_help(count > 1 ? words[1] : NULL);
    }
    if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "-V") == 0 ||
        strcmp(words[0], "-v") == 0) {
        print_line("onnxsurg %s", onnxsurg_version());
        return EXIT_CLEAN;
    }

    const Command *command = command_named(words[0]);
    if (!command || asks_for_help(count, words)) {
        return show_help(words[0]);
    }

    Invocation call;
    ExitStatus status = invocation_parse(&call, command, count - 1, words + 1);
    if (status == EXIT_CLEAN) {
        call.program = program;
        status = prepare_output(&call);
    }
    if (status == EXIT_CLEAN) {
        status = command->run(&call);
    }
    invocation_free(&call);
    return status;
}

int main(int argc, char **argv)
{
    os_start();
    ExitStatus status = dispatch(argv[0], argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return fail("cannot write to standard output: %s", strerror(errno));
    }
    return (int)status;
}

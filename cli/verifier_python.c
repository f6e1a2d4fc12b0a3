#include "verifier_python.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "os.h"
#include "terminal.h"

static const char verifier_name[] = "onnxsurg-verify";

enum {
    EXIT_NOT_COMPARED = 3, /* The verifier's, under --repaired. */
    OWN_WORDS = 16
};

/* A command line, with room for each setting twice. */
typedef struct Words {
    char **items;
    size_t count;
    bool failed;
} Words;

PRINTF_LIKE(2, 3)
static void add_word(Words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *word = words->failed ? NULL : malloc((size_t)size + 1);
    if (!word) {
        words->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(word, (size_t)size + 1, format, arguments);
    va_end(arguments);
    words->items[words->count++] = word;
}

/* pip puts the verifier beside the command, in a folder that need not be on the PATH. */
static Words begin_words(const Invocation *call)
{
    Words words = {.items = calloc(2 * call->setting_count + OWN_WORDS, sizeof(char *))};
    words.failed = !words.items;

    OsPath beside;
    bool found = os_find_beside(call->program, verifier_name, &beside);
    add_word(&words, "%s", found ? beside.text : verifier_name);
    return words;
}

static void add_setting(Words *words, const char *prefix, const char *name, const Setting *setting)
{
    bool is_flag = setting->option->kind == OPTION_FLAG;
    add_word(words, "%s%s%s%s", prefix, name, is_flag ? "" : "=", setting->value);
}

static ExitStatus run_verifier(char **words, bool keep_stdout_clear, Comparison *comparison)
{
    ProcessResult result;
    int error =
        os_run(words, keep_stdout_clear ? PROCESS_PRINTS_TO_STDERR : PROCESS_PRINTS, 0, &result);
    *comparison = error == ENOENT ? COMPARISON_NOT_TRIED : COMPARISON_MADE;
    if (error == ENOENT) {
        return EXIT_CLEAN;
    }
    if (error != 0) {
        return fail("cannot run %s: %s", words[0], strerror(error));
    }

    if (result.end == PROCESS_EXITED && result.code >= 0 && result.code <= EXIT_NOT_COMPARED) {
        *comparison = result.code == EXIT_NOT_COMPARED ? COMPARISON_IMPOSSIBLE : COMPARISON_MADE;
        return *comparison == COMPARISON_MADE ? (ExitStatus)result.code : EXIT_CLEAN;
    }
    if (result.end == PROCESS_STOPPED) {
        return EXIT_TROUBLE;
    }
    return fail("%s was stopped before it had an answer", verifier_name);
}

static ExitStatus finish_words(Words *words, const char *original, const char *changed,
                               bool keep_stdout_clear, Comparison *comparison)
{
    add_word(words, "--");
    add_word(words, "%s", original);
    add_word(words, "%s", changed);

    ExitStatus status = words->failed ? fail("out of memory")
                                      : run_verifier(words->items, keep_stdout_clear, comparison);
    for (size_t i = 0; i < words->count; i++) {
        free(words->items[i]);
    }
    free(words->items);
    return status;
}

static bool is_one_of(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

ExitStatus python_verify_files(const Invocation *call, Comparison *comparison)
{
    Words words = begin_words(call);
    for (size_t i = 0; i < call->setting_count; i++) {
        add_setting(&words, "", call->settings[i].option->name, &call->settings[i]);
    }
    return finish_words(&words, call->operands[0], call->operands[1], false, comparison);
}

/* A command that can stop after so many changes is run again and again, to find a bad one. */
static void add_bisection(Words *words, const Invocation *call)
{
    static const char *const left_out[] = {
        "--external-data-dir",
        "--input-shape",
        "--json",
        "--output",
        "--stop-after",
        "--verify",
        "--verify-inputs",
        "--verify-tolerance",
        NULL,
    };
    const Option *option = NULL;
    for (size_t i = 0; (option = command_option(call->command, i)); i++) {
        if (strcmp(option->name, "--stop-after") == 0) {
            break;
        }
    }
    if (!option) {
        add_word(words, "--no-bisect");
        return;
    }

    add_word(words, "--redo=%s", call->program);
    add_word(words, "--redo=%s", call->command->name);
    for (size_t i = 0; i < call->setting_count; i++) {
        const Setting *setting = &call->settings[i];
        if (!is_one_of(setting->option->name, left_out)) {
            add_setting(words, "--redo=", setting->option->name, setting);
        }
    }
}

static ExitStatus verify_saved(const Invocation *call, const char *path, Comparison *comparison)
{
    static const char *const passed_on[] = {"--dynamic-batch", "--external-data-dir",
                                            "--input-shape", "--quiet", NULL};
    Words words = begin_words(call);

    add_word(&words, "--any-interface");
    if (strcmp(call->command->name, "fix") == 0) {
        add_word(&words, "--repaired");
    }
    for (size_t i = 0; i < call->setting_count; i++) {
        const char *name = call->settings[i].option->name;
        if (is_one_of(name, passed_on)) {
            add_setting(&words, "", name, &call->settings[i]);
        } else if (strncmp(name, "--verify-", strlen("--verify-")) == 0) {
            add_setting(&words, "--", name + strlen("--verify-"), &call->settings[i]);
        }
    }
    add_bisection(&words, call);
    bool keep_stdout_clear = option_given(call, "--json") || print_stream() != stdout;
    return finish_words(&words, call->operands[0], path, keep_stdout_clear, comparison);
}

ExitStatus python_verify_result(const Invocation *call, onnxsurg_model *model,
                                Comparison *comparison)
{
    OsPath folder;
    int error = os_make_temporary_folder(&folder);
    if (error) {
        return fail("cannot make a temporary folder: %s", strerror(error));
    }

    char path[sizeof folder.text + sizeof "/model.onnx"];
    snprintf(path, sizeof path, "%s/model.onnx", folder.text);
    os_catch_stop();
    ExitStatus status = outcome(onnxsurg_model_save(model, path, NULL));
    if (status == EXIT_CLEAN) {
        status = verify_saved(call, path, comparison);
    }
    os_remove_folder(&folder);
    os_release_stop();
    return status;
}

#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "feeds.h"
#include "models.h"
#include "numbers.h"
#include "terminal.h"

static const char MODEL_MARK[] = "{}";
static const char INPUTS_MARK[] = "{inputs}";

enum {
    LISTED_NODES = 10,

    /* Without --timeout, a call may take this many times as long as the first, and a bit more. */
    PATIENCE_FACTOR = 10,
    PATIENCE_SECONDS = 30
};

typedef struct Tester {
    const Invocation *call;
    const onnxsurg_model *original;
    OsPath folder;
    char *model_path;
    char *inputs_path; /* NULL unless the command wants it. */
    char **words;
    double timeout;
    size_t calls;
    Failure wanted;
    bool has_said_why; /* A failure of the test has been printed already. */
} Tester;

static char *joined(const char *start, size_t size, const char *end)
{
    size_t bytes = size + strlen(end) + 1;
    char *text = malloc(bytes);
    if (text) {
        snprintf(text, bytes, "%.*s%s", (int)size, start, end);
    }
    return text;
}

/* Takes over `word`, and gives it back with the path in place of the first mark. Takes NULL. */
static char *fill_in(char *word, const char *mark, const char *path)
{
    const char *place = word ? strstr(word, mark) : NULL;
    if (!place) {
        return word;
    }
    char *start = joined(word, (size_t)(place - word), path);
    char *whole = start ? joined(start, strlen(start), place + strlen(mark)) : NULL;
    free(start);
    free(word);
    return whole;
}

static bool mentions(Strings words, const char *mark)
{
    for (size_t i = 0; i < words.count; i++) {
        if (strstr(words.items[i], mark)) {
            return true;
        }
    }
    return false;
}

static ExitStatus start_tester(Tester *tester)
{
    Strings words = tester->call->other_command;
    int error = os_make_temporary_folder(&tester->folder);
    if (error) {
        tester->folder.text[0] = '\0';
        return fail("cannot make a temporary folder: %s", strerror(error));
    }
    const char *folder = tester->folder.text;
    bool wants_inputs = mentions(words, INPUTS_MARK);
    tester->model_path = joined(folder, strlen(folder), "/candidate.onnx");
    tester->inputs_path = wants_inputs ? joined(folder, strlen(folder), "/candidate.npz") : NULL;
    tester->words = calloc(words.count + 1, sizeof *tester->words);
    bool complete = tester->model_path && tester->words && (tester->inputs_path || !wants_inputs);
    for (size_t i = 0; complete && i < words.count; i++) {
        char *word = fill_in(joined("", 0, words.items[i]), MODEL_MARK, tester->model_path);
        tester->words[i] = wants_inputs ? fill_in(word, INPUTS_MARK, tester->inputs_path) : word;
        complete = tester->words[i] != NULL;
    }
    return complete ? EXIT_CLEAN : fail("out of memory");
}

static void end_tester(Tester *tester)
{
    if (tester->folder.text[0]) {
        os_remove_folder(&tester->folder);
    }
    for (size_t i = 0; tester->words && tester->words[i]; i++) {
        free(tester->words[i]);
    }
    free(tester->words);
    free(tester->model_path);
    free(tester->inputs_path);
}

static bool prints_text(const Invocation *call)
{
    return !option_given(call, "--quiet") && !option_given(call, "--json");
}

static void print_failure(const Failure *failure)
{
    if (failure->end == PROCESS_TIMED_OUT) {
        print("hangs");
    } else {
        print(failure->end == PROCESS_CRASHED ? "crashes (%d)" : "exits with %d", failure->code);
    }
    print_line("%s%s", failure->message[0] ? ": " : "", failure->message);
}

static void print_call(const Tester *tester, const onnxsurg_model *candidate,
                       onnxsurg_outcome verdict, const Failure *failure)
{
    size_t nodes = onnxsurg_model_node_count(candidate);
    print("call %2zu: %5s node%-1s  ", tester->calls, format_count(nodes).text, plural(nodes));
    if (verdict == ONNXSURG_OUTCOME_PASSES) {
        print_line("passes");
    } else if (tester->calls == 1 || option_given(tester->call, "--verbose")) {
        print_failure(failure);
    } else {
        print_line(verdict == ONNXSURG_OUTCOME_FAILS ? "fails" : "fails in another way");
    }
    fflush(print_stream());
}

static onnxsurg_status give_up(Tester *tester, ExitStatus said)
{
    tester->has_said_why = said == EXIT_TROUBLE;
    return ONNXSURG_ERROR_ARGUMENT;
}

/* The first call shows the failure that the later ones are held against. */
static onnxsurg_status note_first_call(Tester *tester, const Failure *failure, double seconds)
{
    const char *text = option_text(tester->call, "--message", NULL);
    if (failure->end == PROCESS_EXITED && failure->code == 0) {
        return give_up(tester, fail("%s succeeds on %s, so there is nothing to reduce",
                                    tester->words[0], tester->call->operands[0]));
    }
    if (text && !failure->message[0]) {
        return give_up(tester, fail("%s fails, but does not print '%s'", tester->words[0], text));
    }
    tester->wanted = *failure;
    if (tester->timeout == 0) {
        tester->timeout = PATIENCE_FACTOR * seconds + PATIENCE_SECONDS;
    }
    return ONNXSURG_OK;
}

static onnxsurg_status test(void *user, onnxsurg_model *candidate, const onnxsurg_arrays *inputs,
                            onnxsurg_outcome *verdict)
{
    Tester *tester = user;
    onnxsurg_status status = onnxsurg_model_save(candidate, tester->model_path, NULL);
    if (status == ONNXSURG_OK && tester->inputs_path) {
        status = onnxsurg_arrays_save(inputs, tester->inputs_path);
    }
    if (status != ONNXSURG_OK) {
        /* A later candidate that no file can hold is only one more that does not fail as wanted. */
        bool is_unfit = status == ONNXSURG_ERROR_UNSUPPORTED || status == ONNXSURG_ERROR_LIMIT ||
                        status == ONNXSURG_ERROR_GRAPH;
        *verdict = ONNXSURG_OUTCOME_FAILS_OTHERWISE;
        return is_unfit && tester->calls > 0 ? ONNXSURG_OK : status;
    }
    ProcessResult run = {0};
    double start = os_seconds();
    int error = os_run(tester->words, PROCESS_CAPTURED, tester->timeout, &run);
    if (error || run.end == PROCESS_STOPPED) {
        free(run.output);
        return error ? give_up(tester, fail("cannot run %s: %s", tester->words[0], strerror(error)))
                     : ONNXSURG_ERROR_CANCELLED;
    }
    Failure failure =
        read_failure(&run, option_text(tester->call, "--message", NULL), tester->original);
    free(run.output);
    if (++tester->calls == 1) {
        status = note_first_call(tester, &failure, os_seconds() - start);
    }
    if (failure.end == PROCESS_EXITED && failure.code == 0) {
        *verdict = ONNXSURG_OUTCOME_PASSES;
    } else if (same_failure(&failure, &tester->wanted)) {
        *verdict = ONNXSURG_OUTCOME_FAILS;
    } else {
        *verdict = ONNXSURG_OUTCOME_FAILS_OTHERWISE;
    }
    if (status == ONNXSURG_OK && prints_text(tester->call)) {
        print_call(tester, candidate, *verdict, &failure);
    }
    return status;
}

static void print_cure(const Invocation *call, const onnxsurg_reduction *reduction)
{
    if (reduction->needs_dynamic_sizes) {
        print_line(
            "It does not fail once the inputs have fixed sizes: see --dim and --input-shape.");
    }
    if (!reduction->cure) {
        if (reduction->finished && !reduction->needs_no_node && !option_given(call, "--no-cure")) {
            print_line("No built-in rewrite cures it.");
        }
        return;
    }
    bool simplifies = strcmp(reduction->cure, "simplify") == 0;
    print_line(reduction->cure_is_complete
                   ? "The command passes on the whole model after:"
                   : "The whole model gets past this failure, to another one, after:");
    print("  onnxsurg %s ", simplifies ? "simplify" : "rewrite");
    print_shell_word(call->operands[0]);
    print_line(" cured.onnx%s%s", simplifies ? "" : " --pass ", simplifies ? "" : reduction->cure);
}

static void print_nodes(const onnxsurg_model *model)
{
    onnxsurg_node node = {0};
    while (onnxsurg_model_next_node(model, node, &node) == ONNXSURG_OK && node.id != 0) {
        const char *op = "";
        const char *name = "";
        (void)onnxsurg_node_op(model, node, &op);
        (void)onnxsurg_node_name(model, node, &name);
        print_line("  %s%s%s", op, name[0] ? " " : "", name);
    }
}

static void print_result(const Invocation *call, const onnxsurg_reduction *reduction,
                         size_t nodes_before, const char *inputs_path)
{
    size_t nodes = onnxsurg_model_node_count(reduction->model);
    print("wrote ");
    print_styled(STYLE_BOLD, "%s", call->output);
    print_line(": %s node%s (from %s) after %zu call%s%s", format_count(nodes).text, plural(nodes),
               format_count(nodes_before).text, reduction->calls, plural(reduction->calls),
               reduction->finished ? "" : ", when it was interrupted");
    print_saved_files(reduction->model);
    if (inputs_path) {
        print_line("  with inputs in %s", inputs_path);
    }
    if (nodes <= LISTED_NODES) {
        print_nodes(reduction->model);
    }
    if (reduction->needs_no_node) {
        print_line("The command fails in this way whatever the nodes are. Check the command, and "
                   "the model's opset and IR version.");
    }
    if (!reduction->weights_replaced) {
        print_styled(STYLE_YELLOW, "It still holds the model's own weights.");
        end_line();
    }
    print_cure(call, reduction);
}

static void print_json(const Tester *tester, const onnxsurg_reduction *reduction,
                       const char *inputs_path)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_string(&json, "output", tester->call->output);
    json_saved_files(&json, reduction->model);
    json_string(&json, "inputs", inputs_path);
    json_string(&json, "message", tester->wanted.message);
    json_count(&json, "nodes_before", onnxsurg_model_node_count(tester->original));
    json_count(&json, "nodes_after", onnxsurg_model_node_count(reduction->model));
    json_count(&json, "calls", reduction->calls);
    json_bool(&json, "finished", reduction->finished);
    json_bool(&json, "weights_replaced", reduction->weights_replaced);
    json_bool(&json, "needs_no_node", reduction->needs_no_node);
    json_bool(&json, "needs_dynamic_sizes", reduction->needs_dynamic_sizes);
    json_string(&json, "cure", reduction->cure);
    json_bool(&json, "cure_is_complete", reduction->cure_is_complete);
    json_end_object(&json);
}

static ExitStatus write_result(const Tester *tester, const onnxsurg_reduction *reduction)
{
    const Invocation *call = tester->call;
    char *inputs_path = NULL;
    ExitStatus status = outcome(save_unwatched(call, reduction->model, call->output));
    if (status == EXIT_CLEAN && tester->inputs_path && !is_standard_output(call->output)) {
        inputs_path = joined(call->output, strlen(call->output), ".npz");
        status = inputs_path ? outcome(onnxsurg_arrays_save(reduction->inputs, inputs_path))
                             : fail("out of memory");
    }
    if (status == EXIT_CLEAN && option_given(call, "--json")) {
        print_json(tester, reduction, inputs_path);
    } else if (status == EXIT_CLEAN && prints_text(call)) {
        print_result(call, reduction, onnxsurg_model_node_count(tester->original), inputs_path);
    }
    free(inputs_path);
    return status;
}

static bool goes_on(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user;
    (void)stage;
    (void)done;
    (void)total;
    return !os_stop_requested();
}

static ExitStatus reduce(const Invocation *call, onnxsurg_model *model,
                         const onnxsurg_arrays *inputs)
{
    Tester tester = {call, model};
    parse_real(option_text(call, "--timeout", "0"), &tester.timeout);
    onnxsurg_reduce_options options = {sizeof options, inputs, option_given(call, "--no-cure")};
    onnxsurg_reduction reduction = {sizeof reduction};

    os_catch_stop();
    onnxsurg_model_set_progress(model, goes_on, NULL);
    ExitStatus status = start_tester(&tester);
    if (status == EXIT_CLEAN) {
        onnxsurg_status reduced = onnxsurg_reduce(model, test, &tester, &options, &reduction);
        bool is_silent = tester.has_said_why || reduced == ONNXSURG_ERROR_CANCELLED;
        status = is_silent ? EXIT_TROUBLE : outcome(reduced);
    }
    if (status == EXIT_CLEAN) {
        status = write_result(&tester, &reduction);
    }
    onnxsurg_arrays_free(reduction.inputs);
    onnxsurg_model_free(reduction.model);
    end_tester(&tester);
    fflush(print_stream());
    os_release_stop();
    return status;
}

static ExitStatus run(const Invocation *call)
{
    if (!mentions(call->other_command, MODEL_MARK)) {
        return fail("give the failing command after --, with {} for the model's path, as in: "
                    "onnxsurg reduce IN OUT -- trtexec --onnx={}");
    }
    onnxsurg_model *model = NULL;
    Feeds feeds = {0};
    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status == EXIT_CLEAN) {
        status = read_feeds(option_values(call, "--inputs"), model, &feeds);
    }
    if (status == EXIT_CLEAN && feeds.count > 1) {
        status = fail("--inputs takes the inputs of one run");
    }
    if (status == EXIT_CLEAN) {
        status = reduce(call, model, feeds.count > 0 ? feeds.runs[0] : NULL);
    }
    free_feeds(&feeds);
    onnxsurg_model_free(model);
    return status;
}

static const Option options[] = {
    {"--inputs", OPTION_REPEATED, "FEED.npz", "inputs that give the shapes and values at each cut"},
    {"--timeout", OPTION_REAL, "SECONDS", "after this long, the command counts as hanging"},
    {"--message", OPTION_TEXT, "TEXT", "what it must print (default: its first error, loosely)"},
    {"--no-cure", OPTION_FLAG, NULL, "do not look for a rewrite that cures the failure"},
    {0},
};

const Command reduce_command = {
    .name = "reduce",
    .operands = "IN OUT -- COMMAND...",
    .summary = "shrink a model on which a command fails",
    .description = "Finds a small part of IN on which COMMAND still fails with the same message, "
                   "crashes or hangs, and then a rewrite that cures it. In COMMAND, {} is the path "
                   "of each candidate, and {inputs} that of a .npz file with inputs for it. No "
                   "shell is involved. Ctrl-C writes the smallest model so far.\n"
                   "A candidate must end as IN did: with the same exit status, the same crash, or "
                   "a hang. Its first line that tells of an error must match too, apart from "
                   "numbers, names, paths and text in square brackets. Without --timeout, it gets "
                   "ten times as long as the first call took, plus 30 seconds.",
    .examples =
        "onnxsurg reduce model.onnx bug.onnx -- trtexec --onnx={} --fp16\n"
        "onnxsurg reduce model.onnx bug.onnx --inputs feed.npz -- python run.py {} {inputs}\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL | MAKES_NEW_MODEL,
    .run = run,
};

#include <string.h>

#include "json.h"
#include "models.h"
#include "terminal.h"

enum {
    DEFAULT_DEPTH = 2
};

static ExitStatus read_options(const Invocation *call, const onnxsurg_model *model,
                               onnxsurg_print_options *options)
{
    const char *format = option_text(call, "--format", "text");
    const char *around = option_text(call, "--around", NULL);
    if (strcmp(format, "text") != 0 && strcmp(format, "dot") != 0) {
        return fail("there is no format '%s'; the formats are text and dot", format);
    }
    if (!around && option_given(call, "--depth")) {
        return fail("--depth needs --around NODE");
    }
    *options = (onnxsurg_print_options){
        .size = sizeof *options,
        .format = strcmp(format, "dot") == 0 ? ONNXSURG_PRINT_DOT : ONNXSURG_PRINT_TEXT,
        .depth = (size_t)option_number(call, "--depth", DEFAULT_DEPTH),
        .max_elements = (size_t)option_number(call, "--max-elements", 0),
    };
    return around ? outcome(onnxsurg_model_find_node(model, around, &options->around)) : EXIT_CLEAN;
}

static void show(const Invocation *call, const onnxsurg_buffer *text)
{
    if (option_given(call, "--json")) {
        Json json = {0};
        json_begin_object(&json, NULL);
        json_string(&json, "format", option_text(call, "--format", "text"));
        json_string(&json, "text", onnxsurg_buffer_data(text));
        json_end_object(&json);
    } else {
        /* The library has escaped whatever could steer a terminal. */
        (void)fwrite(onnxsurg_buffer_data(text), 1, onnxsurg_buffer_size(text), stdout);
    }
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    onnxsurg_report *report = NULL;
    onnxsurg_buffer *text = NULL;
    onnxsurg_print_options options = {0};

    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status == EXIT_CLEAN) {
        status = read_options(call, model, &options);
    }
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_check(model, option_text(call, "--target", NULL), NULL, &report));
    }
    if (status == EXIT_CLEAN) {
        options.findings = report;
        status = outcome(onnxsurg_print(model, &options, &text));
    }
    if (status == EXIT_CLEAN) {
        show(call, text);
    }
    onnxsurg_buffer_free(text);
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
    return status;
}

static const Option options[] = {
    {"--format", OPTION_TEXT, "FORMAT", "text (the default), or dot for Graphviz"},
    {"--around", OPTION_TEXT, "NODE", "only this node, or this tensor's, and its neighbours"},
    {"--depth", OPTION_NUMBER, "N", "steps before and after that node (default: 2)"},
    {"--target", OPTION_TEXT, "TARGET", "mark what this runtime refuses (default: onnx)", "-t"},
    {"--max-elements", OPTION_NUMBER, "N", "show constants of up to N elements (default: 8)"},
    {0},
};

const Command print_command = {
    .name = "print",
    .operands = "MODEL",
    .summary = "show a model as text or as a drawing",
    .description = "Prints MODEL in ONNX's text syntax, with the inferred type of each result and "
                   "without large weights. Nodes that check would complain of are marked.\n"
                   "For text that can be edited and loaded again, convert the model to a file "
                   "whose name ends in .onnxtxt.",
    .examples =
        "onnxsurg print model.onnx\n"
        "onnxsurg print model.onnx --around /head/Resize --target trt8.4\n"
        "onnxsurg print model.onnx --around /head/Resize --format dot | dot -Tsvg > part.svg\n",
    .options = options,
    .traits = READS_MODEL | PRINTS_JSON,
    .run = run,
};

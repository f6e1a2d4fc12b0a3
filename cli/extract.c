#include <stdlib.h>
#include <string.h>

#include "models.h"
#include "stages.h"
#include "terminal.h"

enum {
    DEFAULT_DEPTH = 1
};

/* Counts the main graph's tensors that a pattern stands for, and stores them unless given NULL. */
static size_t match_tensors(const onnxsurg_model *model, const char *pattern,
                            onnxsurg_tensor *tensors)
{
    size_t count = 0;
    onnxsurg_tensor tensor = {0};
    if (!strchr(pattern, '*') ||
        onnxsurg_model_find_tensor(model, pattern, &tensor) == ONNXSURG_OK) {
        return 0;
    }
    (void)onnxsurg_graph_first_tensor(model, onnxsurg_model_graph(model), &tensor);
    for (; tensor.id != 0; (void)onnxsurg_tensor_next(model, tensor, &tensor)) {
        const char *name = NULL;
        (void)onnxsurg_tensor_name(model, tensor, &name);
        if (!onnxsurg_name_matches(pattern, name)) {
            continue;
        }
        if (tensors) {
            tensors[count] = tensor;
        }
        count++;
    }
    return count;
}

static size_t most_tensors(const onnxsurg_model *model, Strings names)
{
    size_t count = names.count;
    for (size_t i = 0; i < names.count; i++) {
        count += match_tensors(model, names.items[i], NULL);
    }
    return count;
}

static ExitStatus find_tensors(const onnxsurg_model *model, Strings names, onnxsurg_tensor *tensors,
                               size_t *count)
{
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; status == EXIT_CLEAN && i < names.count; i++) {
        size_t matched = match_tensors(model, names.items[i], tensors + *count);
        if (matched == 0) {
            status = outcome(onnxsurg_model_find_tensor(model, names.items[i], tensors + *count));
        }
        *count += matched > 0 ? matched : 1;
    }
    return status;
}

static ExitStatus extract(const Invocation *call, onnxsurg_model *model, onnxsurg_model **part)
{
    Strings inputs = option_values(call, "--inputs");
    Strings outputs = option_values(call, "--outputs");
    const char *around = option_text(call, "--around", NULL);
    size_t most_inputs = most_tensors(model, inputs);
    onnxsurg_tensor *tensors =
        calloc(most_inputs + most_tensors(model, outputs) + 1, sizeof *tensors);
    if (!tensors) {
        return fail("out of memory");
    }
    onnxsurg_extract_options options = {
        .size = sizeof options,
        .inputs = tensors,
        .outputs = tensors + most_inputs,
        .depth = (size_t)option_number(call, "--depth", DEFAULT_DEPTH),
        .replace_weights = option_given(call, "--replace-weights"),
    };
    ExitStatus status = find_tensors(model, inputs, tensors, &options.input_count);
    if (status == EXIT_CLEAN) {
        status = find_tensors(model, outputs, tensors + most_inputs, &options.output_count);
    }
    if (status == EXIT_CLEAN && around) {
        status = outcome(onnxsurg_model_find_node(model, around, &options.around));
    }
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_extract(model, &options, part));
    }
    free(tensors);
    return status;
}

static ExitStatus check_options(const Invocation *call)
{
    bool between = option_given(call, "--inputs") || option_given(call, "--outputs");
    bool around = option_given(call, "--around");
    bool split = option_given(call, "--split-at");
    bool replace = option_given(call, "--replace-weights");
    if (between + around + split > 1) {
        return fail("choose one of --inputs and --outputs, --around, and --split-at");
    }
    if (!between && !around && !split && !replace) {
        return fail("say which part: --inputs, --outputs, --around or --split-at");
    }
    if (split && is_standard_output(call->output)) {
        return fail("--split-at writes several files, so OUT cannot be standard output");
    }
    if (split && replace) {
        return fail("--replace-weights does not go with --split-at");
    }
    return !around && option_given(call, "--depth") ? fail("--depth needs --around NODE")
                                                    : EXIT_CLEAN;
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    onnxsurg_model *part = NULL;
    ExitStatus status = check_options(call);
    if (status == EXIT_CLEAN) {
        status = load_model(call, call->operands[0], &model);
    }
    if (status == EXIT_CLEAN && option_given(call, "--split-at")) {
        status = write_stages(call, model, option_values(call, "--split-at"));
    } else if (status == EXIT_CLEAN) {
        status = extract(call, model, &part);
    }
    if (part) {
        status = save_and_report(call, part, onnxsurg_model_node_count(model), NULL);
    }
    onnxsurg_model_free(part);
    onnxsurg_model_free(model);
    return status;
}

static const Option options[] = {
    {"--inputs", OPTION_LIST, "NAME,...", "where the part starts (default: the model's inputs)",
     "--input-names"},
    {"--outputs", OPTION_LIST, "NAME,...", "where it ends (default: the model's outputs)",
     "--output-names"},
    {"--around", OPTION_TEXT, "NODE", "this node, or this tensor's, and its neighbours"},
    {"--depth", OPTION_NUMBER, "N", "steps before and after that node (default: 1)"},
    {"--replace-weights", OPTION_FLAG, NULL, "put made-up numbers in place of trained ones"},
    {"--split-at", OPTION_LIST, "NODE,...", "cut into stages at these nodes, or all of these ops"},
    {0},
};

const Command extract_command = {
    .name = "extract",
    .operands = "IN OUT",
    .summary = "cut a part out of a model, or a model into stages",
    .description = "Writes the part of IN between tensors, or around a node, as a model of its "
                   "own with types and shapes filled in.\n"
                   "--split-at cuts around nodes that a runtime cannot take. For OUT = m.onnx it "
                   "writes m.before.onnx, m.middle.onnx and m.after.onnx, which together compute "
                   "what IN does.",
    .examples = "onnxsurg extract model.onnx backbone.onnx --outputs features\n"
                "onnxsurg extract model.onnx head.onnx --inputs features --outputs boxes,scores\n"
                "onnxsurg extract model.onnx bug.onnx --around /head/Resize --replace-weights\n"
                "onnxsurg extract model.onnx stage.onnx --split-at NonMaxSuppression\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL | MAKES_NEW_MODEL,
    .run = run,
};

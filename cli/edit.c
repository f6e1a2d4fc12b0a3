#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "models.h"
#include "processing.h"
#include "report.h"
#include "target_options.h"
#include "terminal.h"

static ExitStatus cast_port(onnxsurg_model *model, const char *name, const char *type,
                            bool is_input)
{
    onnxsurg_dtype dtype = onnxsurg_dtype_from_name(type);
    if (dtype == ONNXSURG_UNDEFINED) {
        return fail("'%s' is not an element type such as float16, uint8 or int32", type);
    }
    return outcome(is_input ? onnxsurg_edit_cast_input(model, name, dtype)
                            : onnxsurg_edit_cast_output(model, name, dtype));
}

static char *copy_up_to(const char *start, const char *end)
{
    size_t size = (size_t)(end - start);
    char *copy = calloc(size + 1, 1);
    return copy ? memcpy(copy, start, size) : NULL;
}

/* Names of nodes hold dots; those of attributes do not. */
static ExitStatus set_attribute(onnxsurg_model *model, const char *target, const char *value)
{
    const char *dot = strrchr(target, '.');
    if (!dot) {
        return fail("--set-attribute takes NODE.NAME=VALUE, and '%s' has no dot", target);
    }
    char *node = copy_up_to(target, dot);
    if (!node) {
        return fail("out of memory");
    }
    ExitStatus status = outcome(onnxsurg_edit_set_attribute(model, node, dot + 1, value));
    free(node);
    return status;
}

static ExitStatus apply_pair(onnxsurg_model *model, const Setting *setting)
{
    const char *option = setting->option->name;
    const char *name = setting->key;
    const char *value = setting->value;
    if (!name) {
        return fail("%s takes %s, and '%s' has no '='", option, setting->option->value_name, value);
    }
    if (strcmp(option, "--rename") == 0) {
        return outcome(onnxsurg_edit_rename(model, name, value));
    }
    if (strcmp(option, "--rename-dim") == 0) {
        return outcome(onnxsurg_edit_rename_dim(model, name, value));
    }
    if (strcmp(option, "--freeze-input") == 0) {
        return outcome(onnxsurg_edit_freeze_input_text(model, name, value));
    }
    if (strcmp(option, "--set-attribute") == 0) {
        return set_attribute(model, name, value);
    }
    if (strcmp(option, "--set-metadata") == 0) {
        return outcome(onnxsurg_metadata_set(model, onnxsurg_model_id(model), name, value));
    }
    return cast_port(model, name, value, strcmp(option, "--input-type") == 0);
}

static onnxsurg_status set_doc(onnxsurg_model *model, const char *text)
{
    return onnxsurg_metadata_set_doc(model, onnxsurg_model_id(model), text);
}

static onnxsurg_status remove_metadata(onnxsurg_model *model, const char *key)
{
    return onnxsurg_metadata_set(model, onnxsurg_model_id(model), key, NULL);
}

static const Option options[] = {
    {"--rename", OPTION_LIST, "OLD=NEW", "rename a tensor, or else a node"},
    {"--rename-dim", OPTION_LIST, "OLD=NEW", "rename a dynamic dimension"},
    {"--add-output", OPTION_LIST, "NAME,...", "make a tensor an output too"},
    {"--remove-output", OPTION_LIST, "NAME,...", "remove an output and what only it needs",
     "--unused-output"},
    {"--add-input", OPTION_LIST, "NAME,...", "make a weight or a computed tensor an input"},
    {"--remove-input", OPTION_LIST, "NAME,...", "remove an input that is unused or has a default"},
    {"--freeze-input", OPTION_REPEATED, "NAME=VALUES", "turn an input into a constant"},
    {"--input-type", OPTION_LIST, "NAME=TYPE", "change an input's type, with a Cast inside"},
    {"--output-type", OPTION_LIST, "NAME=TYPE", "change an output's type, with a Cast inside"},
    {"--set-attribute", OPTION_REPEATED, "NODE.NAME=VALUE", "set an attribute of a node"},
    {"--bypass", OPTION_LIST, "NODE,...", "remove a node, and join its input to its output"},
    {"--set-metadata", OPTION_REPEATED, "KEY=VALUE", "set an entry of the model's metadata"},
    {"--remove-metadata", OPTION_LIST, "KEY,...", "remove one"},
    {"--set-doc", OPTION_TEXT, "TEXT", "set the model's doc string"},
    {"--strip-metadata", OPTION_FLAG, NULL, "remove all metadata, the nodes' too"},
    {"--strip-docs", OPTION_FLAG, NULL, "remove all doc strings"},
    {"--inline-functions", OPTION_FLAG, NULL, "replace calls of local functions by their bodies"},
    {"--dynamic-batch", OPTION_FLAG, NULL, "make a model with a fixed batch size take any"},
    {"--batch-inputs", OPTION_LIST, "NAME[:AXIS],...", "with it: the inputs that hold the batch"},
    {"--batch-name", OPTION_TEXT, "NAME", "with it: what to call the dimension (batch)"},
    {"--add-preprocessing", OPTION_FLAG, NULL, "take uint8 images: (pixel * scale - mean) / std"},
    {"--image-input", OPTION_TEXT, "NAME", "with it: the input, if several could be the image"},
    {"--image-layout", OPTION_TEXT, "nhwc|nchw", "with it: the images' layout (nhwc)"},
    {"--image-swap-rb", OPTION_FLAG, NULL, "with it: swap red and blue, as for OpenCV's images"},
    {"--image-resize", OPTION_FLAG, NULL, "with it: take any size, and stretch it to the input's"},
    {"--image-scale", OPTION_TEXT, "X", "with it: the scale (1/255)"},
    {"--image-mean", OPTION_LIST, "X,...", "with it: the mean, in the network's channel order"},
    {"--image-std", OPTION_LIST, "X,...", "with it: the standard deviation, likewise"},
    {"--add-nms", OPTION_FLAG, NULL, "give a detector's best boxes: a count, and a fixed number"},
    {"--nms-boxes", OPTION_TEXT, "NAME", "with it: the boxes, if the output is not YOLO's"},
    {"--nms-scores", OPTION_TEXT, "NAME", "with it: their scores"},
    {"--nms-centers", OPTION_FLAG, NULL, "with it: those boxes are centre and size, not corners"},
    {"--nms-layout", OPTION_TEXT, "yolov5|yolov8", "with it: the output has objectness, or not"},
    {"--nms-iou", OPTION_REAL, "X", "with it: more overlap than this suppresses a box (0.45)"},
    {"--nms-score", OPTION_REAL, "X", "with it: a box must score more than this (0.25)"},
    {"--nms-max", OPTION_NUMBER, "N", "with it: the most boxes for an image (100)"},
    {"--nms-all-classes", OPTION_FLAG, NULL, "with it: try a box for each class, not its best"},
    {"--nms-across-classes", OPTION_FLAG, NULL, "with it: any class suppresses any other"},
    {"--nms-plugin", OPTION_FLAG, NULL, "with it: use TensorRT's EfficientNMS plugin"},
    {"--target", OPTION_TEXT, "TARGET", "then repair the result for this runtime, as fix does",
     "-t --runtime"},
    TARGET_FILE_OPTION,
    {0},
};

/* NAME or NAME:AXIS. Names such as "input:0" hold a colon themselves. The name is a copy. */
static ExitStatus read_batch_input(const onnxsurg_model *model, const char *word,
                                   onnxsurg_batch_input *input)
{
    onnxsurg_graph graph = onnxsurg_model_graph(model);
    onnxsurg_tensor tensor = {0};
    const char *colon = strrchr(word, ':');
    char *end = NULL;
    long axis = colon ? strtol(colon + 1, &end, 10) : 0;
    ExitStatus status = outcome(onnxsurg_graph_find_tensor(model, graph, word, &tensor));
    bool has_axis = colon && tensor.id == 0 && end != colon + 1 && *end == '\0' &&
                    axis >= INT_MIN && axis <= INT_MAX;
    input->name = copy_up_to(word, has_axis ? colon : word + strlen(word));
    input->axis = has_axis ? (int)axis : 0;
    return status != EXIT_CLEAN || input->name ? status : fail("out of memory");
}

static ExitStatus make_dynamic(const Invocation *call, onnxsurg_model *model,
                               onnxsurg_report **report)
{
    Strings words = option_values(call, "--batch-inputs");
    onnxsurg_batch_input *inputs = calloc(words.count + 1, sizeof *inputs);
    if (!inputs) {
        return fail("out of memory");
    }
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; i < words.count && status == EXIT_CLEAN; i++) {
        status = read_batch_input(model, words.items[i], &inputs[i]);
    }
    onnxsurg_dynamic_batch_options batch = {
        .size = sizeof batch,
        .inputs = inputs,
        .input_count = words.count,
        .dim_name = option_text(call, "--batch-name", NULL),
    };
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_dynamic_batch(model, &batch, report));
    }
    for (size_t i = 0; i < words.count; i++) {
        free((char *)inputs[i].name);
    }
    free(inputs);
    return status;
}

/* The edits that have options of their own, whose names start alike. */
static const struct {
    const char *option;
    const char *prefix;
    Transform transform;
} tools[] = {
    {"--dynamic-batch", "--batch-", make_dynamic},
    {"--add-preprocessing", "--image-", add_preprocessing},
    {"--add-nms", "--nms-", add_nms},
};

static ExitStatus use_tool(const Invocation *call, const Setting *setting, Transform transform,
                           onnxsurg_model *model, onnxsurg_report **report)
{
    for (const Setting *earlier = call->settings; earlier < setting; earlier++) {
        if (earlier->option == setting->option) {
            return EXIT_CLEAN;
        }
    }
    onnxsurg_report *step = NULL;
    ExitStatus status = transform(call, model, &step);
    return status == EXIT_CLEAN ? gather_report(report, step) : status;
}

static ExitStatus apply(const Invocation *call, const Setting *setting, onnxsurg_model *model,
                        onnxsurg_report **report)
{
    static const struct {
        const char *option;
        onnxsurg_status (*with_value)(onnxsurg_model *model, const char *value);
        onnxsurg_status (*alone)(onnxsurg_model *model);
    } edits[] = {
        {"--add-output", onnxsurg_edit_add_output},
        {"--remove-output", onnxsurg_edit_remove_output},
        {"--add-input", onnxsurg_edit_add_input},
        {"--remove-input", onnxsurg_edit_remove_input},
        {"--bypass", onnxsurg_edit_bypass},
        {"--remove-metadata", remove_metadata},
        {"--set-doc", set_doc},
        {"--strip-metadata", NULL, onnxsurg_edit_strip_metadata},
        {"--strip-docs", NULL, onnxsurg_edit_strip_docs},
        {"--inline-functions", NULL, onnxsurg_edit_inline_functions},
    };
    const Option *option = setting->option;
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++) {
        if (strcmp(option->name, edits[i].option) == 0) {
            return outcome(edits[i].alone ? edits[i].alone(model)
                                          : edits[i].with_value(model, setting->value));
        }
    }
    for (size_t i = 0; i < sizeof tools / sizeof tools[0]; i++) {
        if (strcmp(option->name, tools[i].option) == 0) {
            return use_tool(call, setting, tools[i].transform, model, report);
        }
    }
    for (const Option *own = options; own->name; own++) {
        if (own == option && own->value_name && strchr(own->value_name, '=')) {
            return apply_pair(model, setting);
        }
    }
    return EXIT_CLEAN;
}

static ExitStatus edit(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; i < call->setting_count && status == EXIT_CLEAN; i++) {
        status = apply(call, &call->settings[i], model, report);
    }
    const char *target = option_text(call, "--target", NULL);
    if (status != EXIT_CLEAN || !(target || option_given(call, "--target-file"))) {
        return status;
    }
    onnxsurg_report *repairs = NULL;
    status = fix_for(call, model, target, &repairs);
    return status == EXIT_CLEAN ? gather_report(report, repairs) : status;
}

static ExitStatus run(const Invocation *call)
{
    for (size_t i = 0; i < call->setting_count; i++) {
        const char *name = call->settings[i].option->name;
        for (size_t j = 0; j < sizeof tools / sizeof tools[0]; j++) {
            if (strncmp(name, tools[j].prefix, strlen(tools[j].prefix)) == 0 &&
                !option_given(call, tools[j].option)) {
                return fail("%s goes with %s", name, tools[j].option);
            }
        }
    }
    return run_transform(call, edit);
}

const Command edit_command = {
    .name = "edit",
    .operands = "IN OUT",
    .summary = "change inputs, outputs, attributes and metadata",
    .description = "Makes the edits in the order they are given. If one fails, OUT is not "
                   "written. Nodes and weights that an edit leaves unused are removed.\n"
                   "--freeze-input takes values such as 0.5, false or 1,2,3, and one value fills "
                   "the whole shape. --bypass joins the first computed input to the first output, "
                   "if their types and shapes agree.",
    .examples = "onnxsurg edit in.onnx out.onnx --rename input.1=image --input-type image=uint8\n"
                "onnxsurg edit in.onnx out.onnx --add-output /fc/Gemm_output_0\n"
                "onnxsurg edit in.onnx out.onnx --freeze-input use_cache=false\n"
                "onnxsurg edit in.onnx out.onnx --set-attribute /up/Resize.mode=linear\n"
                "onnxsurg edit in.onnx out.onnx --dynamic-batch\n"
                "onnxsurg edit yolo.onnx out.onnx --add-preprocessing --add-nms --target mnn\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL,
    .run = run,
};

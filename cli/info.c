#include <inttypes.h>
#include <string.h>

#include "json.h"
#include "models.h"
#include "numbers.h"
#include "terminal.h"

enum {
    WIDEST_COLUMN = 44,
    LINE_WIDTH = 80
};

static void json_tensors(Json *json, const char *key, const onnxsurg_summary_tensor *tensors,
                         size_t count)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", tensors[i].name);
        json_string(json, "type", tensors[i].type);
        json_count(json, "bytes", tensors[i].bytes);
        json_end_object(json);
    }
    json_end_array(json);
}

static void json_lists(Json *json, const onnxsurg_summary *summary)
{
    json_begin_object(json, "opsets");
    for (size_t i = 0; i < summary->opset_count; i++) {
        json_int(json, summary->opsets[i].domain, summary->opsets[i].version);
    }
    json_end_object(json);
    json_begin_object(json, "ops");
    for (size_t i = 0; i < summary->op_count; i++) {
        json_count(json, summary->ops[i].name, summary->ops[i].count);
    }
    json_end_object(json);
    json_begin_array(json, "dims");
    for (size_t i = 0; i < summary->dim_count; i++) {
        json_begin_object(json, NULL);
        json_string(json, "name", summary->dims[i].name);
        json_int(json, "smallest", summary->dims[i].smallest);
        json_int(json, "typical", summary->dims[i].typical);
        json_int(json, "largest", summary->dims[i].largest);
        json_end_object(json);
    }
    json_end_array(json);
    json_tensors(json, "inputs", summary->inputs, summary->input_count);
    json_tensors(json, "outputs", summary->outputs, summary->output_count);
    json_tensors(json, "largest_weights", summary->largest_weights, summary->largest_weight_count);
    json_tensors(json, "largest_activations", summary->largest_activations,
                 summary->largest_activation_count);
}

static void print_json(const onnxsurg_model *model, const onnxsurg_summary *summary)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_string(&json, "producer_name", onnxsurg_model_producer_name(model));
    json_string(&json, "producer_version", onnxsurg_model_producer_version(model));
    json_int(&json, "ir_version", onnxsurg_model_ir_version(model));
    json_int(&json, "opset", onnxsurg_model_opset(model, ""));
    json_count(&json, "nodes", onnxsurg_model_node_count(model));
    json_count(&json, "parameters", summary->parameters);
    json_count(&json, "weight_bytes", summary->weight_bytes);
    json_count(&json, "multiply_adds", summary->multiply_adds);
    json_count(&json, "uncounted_nodes", summary->uncounted_nodes);
    json_lists(&json, summary);
    json_string(&json, "smallest_shapes", summary->smallest_shapes);
    json_string(&json, "typical_shapes", summary->typical_shapes);
    json_string(&json, "largest_shapes", summary->largest_shapes);
    json_end_object(&json);
}

static void print_title(const char *title)
{
    end_line();
    print_styled(STYLE_BOLD, "%s", title);
    end_line();
}

static int widen_column(int width, const char *text)
{
    size_t size = strlen(text);
    return size > (size_t)width && size <= WIDEST_COLUMN ? (int)size : width;
}

static void print_tensors(const char *title, const onnxsurg_summary_tensor *tensors, size_t count,
                          bool sized)
{
    int width = 0;
    for (size_t i = 0; i < count; i++) {
        width = widen_column(width, sized ? tensors[i].type : tensors[i].name);
    }
    if (count > 0) {
        print_title(title);
    }
    for (const onnxsurg_summary_tensor *tensor = tensors; tensor < tensors + count; tensor++) {
        if (sized) {
            print_line("  %10s  %-*s  %s", format_size(tensor->bytes).text, width, tensor->type,
                       tensor->name);
        } else {
            print_line("  %-*s  %s", width, tensor->name, tensor->type);
        }
    }
}

static void print_ops(const onnxsurg_summary *summary)
{
    if (summary->op_count == 0) {
        return;
    }
    print_title("ops");
    size_t column = 0;
    for (size_t i = 0; i < summary->op_count; i++) {
        Formatted count = format_count(summary->ops[i].count);
        size_t size = strlen(summary->ops[i].name) + strlen(count.text) + 3;
        if (column > 0 && column + size >= LINE_WIDTH) {
            end_line();
            column = 0;
        }
        print("%s%s %s%s", column == 0 ? "  " : " ", summary->ops[i].name, count.text,
              i + 1 < summary->op_count ? "," : "");
        column += size;
    }
    end_line();
}

static void print_overview(const char *path, const onnxsurg_model *model,
                           const onnxsurg_summary *summary)
{
    const char *producer = onnxsurg_model_producer_name(model);
    const char *version = onnxsurg_model_producer_version(model);
    print_styled(STYLE_BOLD, "%s", path);
    print(": IR version %" PRId64, onnxsurg_model_ir_version(model));
    for (size_t i = 0; i < summary->opset_count; i++) {
        const char *domain = summary->opsets[i].domain;
        print(", %s %" PRId64, domain[0] ? domain : "opset", summary->opsets[i].version);
    }
    print_line("%s%s%s%s", producer[0] ? ", from " : "", producer, version[0] ? " " : "", version);
    print_line("  nodes          %s", format_count(onnxsurg_model_node_count(model)).text);
    print_line("  parameters     %s in %s", format_count(summary->parameters).text,
               format_size(summary->weight_bytes).text);
    print("  multiply-adds  %s", format_count(summary->multiply_adds).text);
    if (summary->uncounted_nodes > 0) {
        print(", without %s node%s of unknown cost", format_count(summary->uncounted_nodes).text,
              plural(summary->uncounted_nodes));
    }
    end_line();
    for (size_t i = 0; i < summary->dim_count; i++) {
        print("%s%s = %" PRId64, i == 0 ? "  assuming       " : ", ", summary->dims[i].name,
              summary->dims[i].typical);
    }
    if (summary->dim_count > 0) {
        end_line();
    }
}

static void print_trtexec(const char *path, const onnxsurg_summary *summary)
{
    const char *flags[] = {"--minShapes=", "--optShapes=", "--maxShapes="};
    const char *shapes[] = {summary->smallest_shapes, summary->typical_shapes,
                            summary->largest_shapes};
    print_title(summary->dim_count > 0 ? "to build a TensorRT engine (the sizes are guesses)"
                                       : "to build a TensorRT engine");
    print("  trtexec --onnx=");
    print_shell_word(path);
    print(" --saveEngine=model.engine");
    for (size_t i = 0; i < sizeof flags / sizeof flags[0] && shapes[i][0]; i++) {
        print_line(" \\");
        print("    %s", flags[i]);
        print_shell_word(shapes[i]);
    }
    end_line();
}

static void print_text(const char *path, const onnxsurg_model *model,
                       const onnxsurg_summary *summary)
{
    print_overview(path, model, summary);
    print_tensors("inputs", summary->inputs, summary->input_count, false);
    print_tensors("outputs", summary->outputs, summary->output_count, false);
    print_ops(summary);
    print_tensors("largest weights", summary->largest_weights, summary->largest_weight_count, true);
    print_tensors("largest activations", summary->largest_activations,
                  summary->largest_activation_count, true);
    print_trtexec(path, summary);
}

static ExitStatus run(const Invocation *call)
{
    onnxsurg_model *model = NULL;
    onnxsurg_summary *summary = NULL;
    onnxsurg_info_options options = {
        .size = sizeof options,
        .top = (size_t)option_number(call, "--top", 0),
    };

    ExitStatus status = load_model(call, call->operands[0], &model);
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_info(model, &options, &summary));
    }
    if (status == EXIT_CLEAN && option_given(call, "--json")) {
        print_json(model, summary);
    } else if (status == EXIT_CLEAN) {
        print_text(call->operands[0], model, summary);
    }
    onnxsurg_summary_free(summary);
    onnxsurg_model_free(model);
    return status;
}

static const Option options[] = {
    {"--top", OPTION_NUMBER, "N", "list the N largest weights and activations (default: 5)"},
    {0},
};

const Command info_command = {
    .name = "info",
    .operands = "MODEL",
    .summary = "describe a model",
    .description =
        "Shows the inputs, outputs, opsets, op counts, parameters, multiply-adds, the "
        "largest weights and activations, and a trtexec line with shape profiles. "
        "Dynamic sizes are guessed; give --input-shape for figures at your own.\n"
        "A dynamic dimension gets a range from its name and place, such as 1, 128 and 512 for a "
        "length. The figures are at the middle value, and the trtexec line has all three.",
    .examples = "onnxsurg info model.onnx\n"
                "onnxsurg info model.onnx --input-shape images:1,3,640,640 --json\n",
    .options = options,
    .traits = READS_MODEL | PRINTS_JSON,
    .run = run,
};

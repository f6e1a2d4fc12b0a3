#include "stages.h"

#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "models.h"
#include "numbers.h"
#include "terminal.h"

typedef struct Stage {
    const char *name;
    onnxsurg_model *model;
    char *path;
    onnxsurg_summary *summary;
} Stage;

enum {
    STAGE_COUNT = 3
};

/* Appends the nodes of that op or pattern, or else the node of that name. */
static ExitStatus find_nodes(const onnxsurg_model *model, const char *name, onnxsurg_node *nodes,
                             size_t *count)
{
    size_t start = *count;
    onnxsurg_node node = {0};
    while (onnxsurg_model_next_node(model, node, &node) == ONNXSURG_OK && node.id != 0) {
        const char *op = NULL;
        const char *own = NULL;
        (void)onnxsurg_node_op(model, node, &op);
        (void)onnxsurg_node_name(model, node, &own);
        if (onnxsurg_name_matches(name, op) ||
            (strchr(name, '*') && onnxsurg_name_matches(name, own))) {
            nodes[(*count)++] = node;
        }
    }
    return *count > start ? EXIT_CLEAN
                          : outcome(onnxsurg_model_find_node(model, name, &nodes[(*count)++]));
}

static ExitStatus split(onnxsurg_model *model, Strings names, onnxsurg_stages *stages)
{
    onnxsurg_node *nodes =
        calloc(names.count, (onnxsurg_model_node_count(model) + 1) * sizeof *nodes);
    ExitStatus status = nodes ? EXIT_CLEAN : fail("out of memory");
    size_t count = 0;
    for (size_t i = 0; nodes && status == EXIT_CLEAN && i < names.count; i++) {
        status = find_nodes(model, names.items[i], nodes, &count);
    }
    if (status == EXIT_CLEAN) {
        status = outcome(onnxsurg_split(model, nodes, count, stages));
    }
    free(nodes);
    return status;
}

/* "m.onnx" gives "m.before.onnx". */
static char *stage_path(const char *output, const char *stage)
{
    const char *dot = strrchr(output, '.');
    const char *extension = dot && !strpbrk(dot, "/\\") ? dot : output + strlen(output);
    size_t size = strlen(output) + strlen(stage) + sizeof "..onnx";
    char *path = malloc(size);
    if (path) {
        (void)snprintf(path, size, "%.*s.%s%s", (int)(extension - output), output, stage,
                       extension[0] ? extension : ".onnx");
    }
    return path;
}

static ExitStatus save_stage(const Invocation *call, Stage *stage)
{
    stage->path = stage_path(call->output, stage->name);
    if (!stage->path) {
        return fail("out of memory");
    }
    ExitStatus status = outcome(onnxsurg_info(stage->model, NULL, &stage->summary));
    return status == EXIT_CLEAN ? save_model(call, stage->model, stage->path) : status;
}

static void json_names(Json *json, const char *key, const onnxsurg_summary_tensor *tensors,
                       size_t count)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_string(json, NULL, tensors[i].name);
    }
    json_end_array(json);
}

static void print_json(const Stage *stages)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "stages");
    for (const Stage *stage = stages; stage < stages + STAGE_COUNT; stage++) {
        if (stage->summary) {
            json_begin_object(&json, NULL);
            json_string(&json, "stage", stage->name);
            json_string(&json, "output", stage->path);
            json_saved_files(&json, stage->model);
            json_count(&json, "nodes", onnxsurg_model_node_count(stage->model));
            json_names(&json, "inputs", stage->summary->inputs, stage->summary->input_count);
            json_names(&json, "outputs", stage->summary->outputs, stage->summary->output_count);
            json_end_object(&json);
        }
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void print_ports(const char *title, const onnxsurg_summary_tensor *tensors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        print_line("  %-3s  %s %s", i == 0 ? title : "", tensors[i].type, tensors[i].name);
    }
}

static void print_text(const Stage *stages)
{
    for (const Stage *stage = stages; stage < stages + STAGE_COUNT; stage++) {
        if (stage->summary) {
            size_t nodes = onnxsurg_model_node_count(stage->model);
            print("wrote ");
            print_styled(STYLE_BOLD, "%s", stage->path);
            print_line(": %s node%s", format_count(nodes).text, plural(nodes));
            print_saved_files(stage->model);
            print_ports("in", stage->summary->inputs, stage->summary->input_count);
            print_ports("out", stage->summary->outputs, stage->summary->output_count);
        }
    }
}

ExitStatus write_stages(const Invocation *call, onnxsurg_model *model, Strings nodes)
{
    onnxsurg_stages made = {.size = sizeof made};
    ExitStatus status = split(model, nodes, &made);
    Stage stages[STAGE_COUNT] = {
        {"before", made.before}, {"middle", made.middle}, {"after", made.after}};
    for (size_t i = 0; status == EXIT_CLEAN && i < STAGE_COUNT; i++) {
        status = stages[i].model ? save_stage(call, &stages[i]) : EXIT_CLEAN;
    }
    if (status == EXIT_CLEAN && option_given(call, "--json")) {
        print_json(stages);
    } else if (status == EXIT_CLEAN && !option_given(call, "--quiet")) {
        print_text(stages);
    }
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        onnxsurg_summary_free(stages[i].summary);
        onnxsurg_model_free(stages[i].model);
        free(stages[i].path);
    }
    return status;
}

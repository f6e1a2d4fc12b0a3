#include "passes/inspect/print.h"

#include "analysis/analysis.h"
#include "io/text/text_form.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/inspect/neighbours.h"

static void collect_remarks(Excerpt *excerpt, const Report *report, Arena *strings)
{
    const Finding *findings = report->findings.items;
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &findings[i];
        Object *node = NULL;
        if (model_resolve(excerpt->model, finding->node_handle.id, OBJECT_NODE, &node) !=
            ONNXSURG_OK) {
            continue;
        }
        const char *earlier = map_get(&excerpt->remarks, node->id);
        char *lines =
            arena_format(strings, "%s%s[%s]: %s\n", earlier ? earlier : "",
                         finding->severity == ONNXSURG_SEVERITY_ERROR ? "error" : "warning",
                         finding->rule, finding->message);
        map_put(strings->context, &excerpt->remarks, node->id, lines);
    }
}

static void list_outside_tensor(const Excerpt *excerpt, const Tensor *tensor, Text *text)
{
    const Data *data = tensor_stored_data(tensor);
    if (data) {
        display_data(data, tensor->name, excerpt->element_limit, text);
    } else {
        Text line = {.context = text->context};
        value_print(&tensor->value, &line);
        text_format(&line, " %s", tensor->name);
        display_bytes((Bytes){line.bytes, line.size}, text);
        text_free(&line);
    }
    text_add(text, "\n");
}

/* First what the nodes read from elsewhere, then the nodes. */
static void list_neighbours(const Excerpt *excerpt, Text *text)
{
    Map seen = {0};
    for (size_t i = 0; i < excerpt->nodes.count; i++) {
        Node *node = excerpt->nodes.items[i];
        map_put(text->context, &seen, node->object.id, node);
        for (size_t j = 0; j < node->input_count; j++) {
            Tensor *tensor = node_input(node, j);
            if (tensor && !map_get(&seen, tensor->object.id) &&
                !(tensor->producer && map_get(&seen, tensor->producer->object.id))) {
                map_put(text->context, &seen, tensor->object.id, tensor);
                list_outside_tensor(excerpt, tensor, text);
            }
        }
    }
    map_free(text->context, &seen);
    text_add(text, text->size > 0 ? "\n" : "");
    for (size_t i = 0; i < excerpt->nodes.count; i++) {
        display_node(excerpt->nodes.items[i], excerpt->element_limit, &excerpt->remarks, text);
        text_add(text, "\n");
    }
}

Status model_print(Model *model, const PrintOptions *options, Text *text)
{
    TRY(analysis_describe(model));
    Excerpt excerpt = {model, options->around, .element_limit = options->element_limit};
    Arena strings = {.context = &model->context};
    if (options->findings) {
        collect_remarks(&excerpt, options->findings, &strings);
    }
    if (options->around) {
        node_neighbours(options->around, options->depth, &excerpt.nodes);
    }
    if (options->as_dot) {
        draw_excerpt(&excerpt, text);
    } else if (options->around) {
        list_neighbours(&excerpt, text);
    } else {
        display_model(model, excerpt.element_limit, &excerpt.remarks, text);
    }
    list_free(&model->context, &excerpt.nodes);
    map_free(&model->context, &excerpt.remarks);
    arena_free(&strings);
    return model->context.failure;
}

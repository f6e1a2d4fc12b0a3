/* Concats: nested ones, those that put parts back together, and parts taken out of one. */
#include "passes/shape/part.h"
#include "passes/shape/rewrites.h"

static bool joins_along(const Node *concat, int axis)
{
    int own = 0;
    return concat && !node_has_references(concat) && node_axis(concat, &own) && own == axis;
}

static bool is_empty_along(const Tensor *tensor, int axis)
{
    return tensor && value_static_dim(&tensor->value, axis) == 0;
}

/* The Concat that makes this input, when nothing else reads it. */
static const Node *nested_concat(const Node *node, size_t index, int axis)
{
    const Tensor *input = node_input(node, index);
    const Node *inner = tensor_made_by(input, "Concat");
    bool merges = joins_along(inner, axis) && input->use_count == 1 &&
                  inner->graph == node->graph && inner->input_count <= LIMIT_SIBLINGS;
    return merges ? inner : NULL;
}

void flatten_concat(Edit *edit, Node *node)
{
    int axis = 0;
    if (node->input_count == 1) {
        edit_replace(edit, node->outputs[0], node_input(node, 0));
        return;
    }
    if (!node_axis(node, &axis)) {
        return;
    }
    size_t total = 0;
    bool changes = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Node *inner = nested_concat(node, i, axis);
        total += inner ? inner->input_count : 1;
        changes |= inner || is_empty_along(node_input(node, i), axis);
    }
    Tensor **parts = changes ? edit_scratch(edit, total, sizeof *parts) : NULL;
    if (!parts) {
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < node->input_count; i++) {
        const Node *inner = nested_concat(node, i, axis);
        for (size_t j = 0; j < (inner ? inner->input_count : 1); j++) {
            parts[count] = inner ? node_input(inner, j) : node_input(node, i);
            count += !is_empty_along(parts[count], axis);
        }
    }
    edit_replace(edit, node->outputs[0],
                 count > 1 ? edit_concat(edit, parts, count, axis) : parts[0]);
}

/* Parts in another order would need a Gather, which ncnn lacks and OpenVINO may get wrong. */
void concat_of_parts(Edit *edit, Node *node)
{
    int axis = 0;
    Part first;
    if (!node_axis(node, &axis) || !tensor_part(edit_sym(edit), node_input(node, 0), &first)) {
        return;
    }
    Part *parts = edit_scratch(edit, node->input_count, sizeof *parts);
    bool in_order = true;
    for (size_t i = 0; i < node->input_count; i++) {
        if (!parts || !tensor_part(edit_sym(edit), node_input(node, i), &parts[i]) ||
            parts[i].source != first.source || parts[i].axis != axis || parts[i].drops_axis) {
            return;
        }
        in_order &= i == 0 || parts[i].first == parts[i - 1].first + parts[i - 1].count;
    }
    first.count = value_static_dim(&node->outputs[0]->value, axis);
    if (first.count <= 0 || !in_order) {
        return;
    }
    edit_replace(edit, node->outputs[0], edit_part(edit, &first));
    require_gain(edit);
}

/* The same part of the one input of `concat` that holds it all. */
static bool part_of_input(const Node *concat, Part *part)
{
    for (size_t i = 0; i < concat->input_count && i < LIMIT_SIBLINGS; i++) {
        part->source = node_input(concat, i);
        int64_t size = part->source ? value_static_dim(&part->source->value, part->axis) : -1;
        if (size < 0 || part->first < size) {
            return part->first + part->count <= size;
        }
        part->first -= size;
    }
    return false;
}

void part_of_concat(Edit *edit, Node *node)
{
    const Node *concat = tensor_made_by(node_input(node, 0), "Concat");
    for (size_t i = 0; concat && i < node->output_count; i++) {
        Part part;
        Tensor *output = node->outputs[i];
        if (!output || output->use_count == 0 || !tensor_part(edit_sym(edit), output, &part) ||
            !joins_along(concat, part.axis) || !part_of_input(concat, &part)) {
            continue;
        }
        bool whole = value_static_dim(&part.source->value, part.axis) == part.count;
        if (whole || node->output_count == 1) {
            edit_replace(edit, output, edit_part(edit, &part));
        }
    }
}

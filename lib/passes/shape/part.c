#include "passes/shape/part.h"

#include <stdlib.h>

#include "base/checked.h"
#include "ops/move/slice.h"

bool slice_axes(const Node *node, int64_t *axes, size_t *count)
{
    int rank = value_rank(&node_input(node, 0)->value);
    if (node_input(node, 3) || node_attribute(node, "axes")) {
        if (!node_operand_ints(node, "axes", axes, LIMIT_RANK, count)) {
            return false;
        }
    } else {
        const Attribute *starts = node_attribute(node, "starts");
        const Tensor *input = node_input(node, 1);
        *count = starts ? starts->count : (size_t)value_static_dim(input ? &input->value : NULL, 0);
        for (size_t i = 0; i < *count && i < LIMIT_RANK; i++) {
            axes[i] = (int64_t)i;
        }
    }
    for (size_t i = 0; i < *count; i++) {
        int axis = 0;
        if (i == LIMIT_RANK || !normalize_axis(axes[i], rank, &axis)) {
            return false;
        }
        axes[i] = axis;
    }
    return true;
}

bool slice_goes_forward(const Node *node)
{
    int64_t steps[LIMIT_RANK];
    size_t count = 0;
    if (node_input(node, 4) && !node_operand_ints(node, "steps", steps, LIMIT_RANK, &count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (steps[i] <= 0) {
            return false;
        }
    }
    return true;
}

static bool has_ints(const Node *node, const char *name, int64_t *values, size_t wanted)
{
    size_t count = 0;
    return node_operand_ints(node, name, values, LIMIT_RANK, &count) && count == wanted;
}

bool slice_bounds(const Node *node, SliceBounds *bounds)
{
    int64_t axes[LIMIT_RANK];
    int64_t starts[LIMIT_RANK];
    int64_t ends[LIMIT_RANK];
    int64_t steps[LIMIT_RANK];
    size_t count = 0;
    bool has_steps = node_input(node, 4) != NULL;
    if (!node_input(node, 0) || !node_output(node, 0) || analysis_contradiction(node) ||
        !slice_axes(node, axes, &count) || !has_ints(node, "starts", starts, count) ||
        !has_ints(node, "ends", ends, count) ||
        (has_steps && !has_ints(node, "steps", steps, count))) {
        return false;
    }
    const Value *input = &node_input(node, 0)->value;
    bounds->rank = value_rank(input);
    memset(bounds->cut, 0, sizeof bounds->cut);
    for (size_t i = 0; i < count; i++) {
        int64_t axis = axes[i];
        bounds->starts[axis] = starts[i];
        bounds->ends[axis] = ends[i];
        bounds->steps[axis] = has_steps ? steps[i] : 1;
        const Expr *size = value_dim(input, axis);
        bounds->cut[axis] =
            bounds->steps[axis] <= 0 || !size || size != value_dim(&node->outputs[0]->value, axis);
    }
    return true;
}

static bool slice_part(Sym *sym, const Node *node, Part *part)
{
    SliceBounds bounds = {0};
    if (!slice_bounds(node, &bounds)) {
        return false;
    }
    int cuts = 0;
    for (int i = 0; i < bounds.rank; i++) {
        part->axis = bounds.cut[i] ? i : part->axis;
        cuts += bounds.cut[i];
    }
    if (cuts != 1) {
        return false;
    }
    int axis = part->axis;
    SliceRange range =
        slice_range(sym, value_dim(&part->source->value, axis), sym_int(sym, bounds.starts[axis]),
                    sym_int(sym, bounds.ends[axis]), bounds.steps[axis]);
    return expr_int(range.first, &part->first) && expr_int(range.count, &part->count) &&
           (bounds.steps[axis] == 1 || part->count == 1);
}

static bool gather_part(const Node *node, Part *part)
{
    View indices;
    const Tensor *given = node_input(node, 1);
    if (!given || value_rank(&given->value) > 1 || !node_axis(node, &part->axis) ||
        !tensor_view(given, &indices) || indices.count == 0 || !dtype_is_integer(indices.dtype)) {
        return false;
    }
    int64_t size = value_static_dim(&part->source->value, part->axis);
    for (size_t i = 0; i < indices.count; i++) {
        int64_t index = view_int(&indices, i);
        if (size < 0 || index < -size || index >= size) {
            return false;
        }
        index += index < 0 ? size : 0;
        if (i == 0) {
            part->first = index;
        } else if (index - part->first != (int64_t)i) {
            return false;
        }
    }
    part->count = (int64_t)indices.count;
    part->drops_axis = indices.rank == 0;
    return true;
}

static bool split_part(const Node *node, size_t index, Part *part)
{
    if (node->output_count > LIMIT_SIBLINGS || !node_axis(node, &part->axis)) {
        return false;
    }
    for (size_t i = 0; i <= index; i++) {
        const Tensor *output = node->outputs[i];
        if (!checked_add(part->first, part->count, &part->first)) {
            return false;
        }
        part->count = output ? value_static_dim(&output->value, part->axis) : -1;
        if (part->count < 0) {
            return false;
        }
    }
    return true;
}

bool tensor_part(Sym *sym, const Tensor *tensor, Part *part)
{
    const Node *node = tensor ? tensor->producer : NULL;
    if (!node || !node_input(node, 0) || node_has_references(node)) {
        return false;
    }
    *part = (Part){.source = node_input(node, 0)};
    bool found = (node_is(node, "Slice") && slice_part(sym, node, part)) ||
                 (node_is(node, "Gather") && gather_part(node, part)) ||
                 (node_is(node, "Split") && split_part(node, tensor->output_index, part));
    return found && part->count > 0 &&
           part->first <= value_static_dim(&part->source->value, part->axis) - part->count;
}

Tensor *edit_part(Edit *edit, const Part *part)
{
    bool whole = value_static_dim(&part->source->value, part->axis) == part->count;
    if (part->drops_axis && whole) {
        return edit_with_ints(edit, "Squeeze", part->source, "axes", (int64_t[]){part->axis}, 1);
    }
    if (part->drops_axis) {
        return edit_gather(edit, part->source, edit_int64(edit, part->first), part->axis);
    }
    return whole
               ? part->source
               : edit_slice(edit, part->source, part->axis, part->first, part->first + part->count);
}

static int compare_siblings(const void *left, const void *right)
{
    const Sibling *a = left;
    const Sibling *b = right;
    if (a->part.first != b->part.first) {
        return a->part.first < b->part.first ? -1 : 1;
    }
    return a->tensor->object.id < b->tensor->object.id ? -1 : 1;
}

static bool read_sibling(Sym *sym, Tensor *tensor, int axis, Sibling *sibling)
{
    sibling->tensor = tensor;
    return tensor_part(sym, tensor, &sibling->part) && sibling->part.axis == axis;
}

const Sibling *find_tiling(Edit *edit, const Node *node, size_t *count)
{
    Sym *sym = edit_sym(edit);
    const Tensor *source = node_input(node, 0);
    bool is_split = node_is(node, "Split");
    size_t most = is_split ? node->output_count : source->use_count;
    Part first;
    if (most < 2 || most > LIMIT_SIBLINGS || source->value.elements ||
        !tensor_part(sym, node_output(node, 0), &first) || first.first != 0) {
        return NULL;
    }
    Sibling *siblings = edit_scratch(edit, most, sizeof *siblings);
    if (!siblings) {
        return NULL;
    }
    size_t found = 0;
    for (size_t i = 0; is_split && i < most; i++) {
        found += read_sibling(sym, node->outputs[i], first.axis, &siblings[found]);
    }
    for (const Use *use = source->first_use; !is_split && use; use = use->next) {
        if (use->node && use->index == 0 && use->node->graph == node->graph &&
            !node_is(use->node, "Split")) {
            found += read_sibling(sym, node_output(use->node, 0), first.axis, &siblings[found]);
        }
    }
    qsort(siblings, found, sizeof *siblings, compare_siblings);
    int64_t end = 0;
    *count = 0;
    for (size_t i = 0; i < found; i++) {
        if (siblings[i].part.first == end) {
            end += siblings[i].part.count;
            siblings[(*count)++] = siblings[i];
        }
    }
    return *count >= 2 && end == value_static_dim(&source->value, first.axis) ? siblings : NULL;
}

Node *edit_split(Edit *edit, Tensor *x, int axis, const int64_t *sizes, size_t count)
{
    Node *split = edit_node(edit, "Split", &x, 1);
    edit_outputs(edit, split, count);
    edit_int(edit, split, "axis", axis);
    edit_ints(edit, split, "split", sizes, count);
    return edit_finish(edit, split) ? split : NULL;
}

#include "passes/padding/iterations.h"

#include <math.h>

#include "ir/model.h"
#include "tensor/view.h"

const Iterated *iterated(const Iterations *iterations, const Tensor *tensor)
{
    static const Iterated nothing = {0};
    const Iterated *known = tensor ? map_get(&iterations->tensors, tensor->object.id) : NULL;
    return known ? known : &nothing;
}

/* 0 when the shape is not static. */
static size_t count_of(const Tensor *tensor)
{
    size_t count = 0;
    return tensor && value_static_shape(&tensor->value, NULL, &count) ? count : 0;
}

static bool constant_at(const Tensor *tensor, size_t index, int64_t *number)
{
    return tensor && expr_int(tensor_element(tensor, index), number);
}

/* One element of an int64 tensor; NULL when it is not understood. */
static Tensor *integer_at(Iterations *iterations, Tensor *tensor, size_t index)
{
    Edit *edit = iterations->edit;
    int64_t number = 0;
    if (index >= count_of(tensor) || tensor->value.dtype != ONNXSURG_INT64) {
        return NULL;
    }
    if (constant_at(tensor, index, &number)) {
        return edit_int64(edit, number);
    }
    Tensor *stack = iterated(iterations, tensor)->stack;
    if (stack) {
        Tensor *rows = edit_unary(edit, "Flatten", stack);
        return edit_gather(edit, rows, edit_int64(edit, (int64_t)index), 1);
    }
    if (tensor->graph != iterations->body) {
        Tensor *flat = edit_reshape(edit, tensor, (int64_t[]){-1}, 1);
        return edit_gather(edit, flat, edit_int64(edit, (int64_t)index), 0);
    }
    return index < MOST_INTEGERS ? iterated(iterations, tensor)->integers[index] : NULL;
}

/* Whether the result has the elements of the first input, in their order. */
static bool keeps_elements(const Node *node)
{
    const Value *from = &node_input(node, 0)->value;
    const Value *to = &node->outputs[0]->value;
    if (node_is(node, "Gather")) {
        return value_static_dim(from, node_int(node, "axis", 0)) == 1 &&
               count_of(node_input(node, 1)) == 1;
    }
    if (node_is(node, "Expand")) {
        return count_of(node->outputs[0]) > 0 &&
               count_of(node->outputs[0]) == count_of(node_input(node, 0));
    }
    return node_has_trait(node, OP_RESHAPES) || (node_is(node, "Cast") && from->dtype == to->dtype);
}

static Tensor *joined_integer(Iterations *iterations, const Node *concat, size_t index)
{
    for (size_t i = 0; i < concat->input_count && count_of(node_input(concat, i)) > 0; i++) {
        if (index < count_of(node_input(concat, i))) {
            return integer_at(iterations, node_input(concat, i), index);
        }
        index -= count_of(node_input(concat, i));
    }
    return NULL;
}

static Tensor *extreme_integer(Iterations *iterations, Tensor *list, bool greatest)
{
    Tensor *best = integer_at(iterations, list, 0);
    for (size_t i = 1; best && i < count_of(list); i++) {
        Tensor *next = i < MOST_INTEGERS ? integer_at(iterations, list, i) : NULL;
        best = next ? (greatest ? emit_greater : emit_lesser)(iterations->edit, best, next) : NULL;
    }
    return best;
}

/* Element `index` of a result of at most one axis. */
static Tensor *computed_integer(Iterations *iterations, const Node *node, size_t index)
{
    Tensor *first = node_input(node, 0);
    size_t count = count_of(node->outputs[0]);
    int64_t place = 0;
    if (keeps_elements(node)) {
        return integer_at(iterations, first, index);
    }
    if (node_is(node, "Concat")) {
        return joined_integer(iterations, node, index);
    }
    if (node_is(node, "Gather") && value_rank(&first->value) == 1 &&
        constant_at(node_input(node, 1), index, &place)) {
        place += place < 0 ? (int64_t)count_of(first) : 0;
        return integer_at(iterations, first, (size_t)place);
    }
    if (node_has_trait(node, OP_REDUCES) && node_has_trait(node, OP_SELECTS) && count == 1) {
        return extreme_integer(iterations, first, analysis_op(node)->neutral < 0);
    }
    if (node_is(node, "Shape") && node->attribute_count == 0 && index + 2 >= count) {
        return iterated(iterations, first)->windows[index + 2 - count].size;
    }
    if (node_has_trait(node, OP_ELEMENTWISE) && !node_has_trait(node, OP_ONE_WAY) &&
        !analysis_op(node)->fails_on && node->input_count == 2 && node->attribute_count == 0 &&
        count == 1) {
        Tensor *a = integer_at(iterations, first, 0);
        Tensor *b = integer_at(iterations, node_input(node, 1), 0);
        if (!a || !b) {
            return NULL;
        }
        /* Clip takes one bound, not one for each iteration. */
        return node_is(node, "Clip") ? emit_greater(iterations->edit, a, b)
                                     : edit_binary(iterations->edit, node->op, a, b);
    }
    return NULL;
}

static bool is_one_image(const Value *value)
{
    for (int axis = 0; axis < value_rank(value) - 2; axis++) {
        if (value_static_dim(value, axis) != 1) {
            return false;
        }
    }
    return value_rank(value) >= 2 && dtype_is_float(value->dtype);
}

static bool start_image(Iterations *iterations, const Node *node, Tensor *sizes, Iterated *image)
{
    Tensor *zero = edit_int64(iterations->edit, 0);
    size_t rank = (size_t)value_rank(&node->outputs[0]->value);
    for (size_t i = 0; i < 2; i++) {
        Tensor *size = integer_at(iterations, sizes, rank - 2 + i);
        if (!size) {
            return false;
        }
        image->windows[i] = (Window){size, size, zero, zero, size};
    }
    return true;
}

static bool is_bilinear(const Iterations *iterations, const Node *resize)
{
    const Tensor *source = node_input(resize, 0);
    const char *mode = node_string(resize, "coordinate_transformation_mode", "half_pixel");
    return iterated(iterations, source)->stack && is_one_image(&source->value) &&
           strcmp(node_string(resize, "mode", ""), "linear") == 0 &&
           (strcmp(mode, "half_pixel") == 0 || strcmp(mode, "pytorch_half_pixel") == 0) &&
           strcmp(node_string(resize, "keep_aspect_ratio_policy", "stretch"), "stretch") == 0 &&
           !node_int(resize, "antialias", 0) && !node_attribute(resize, "axes");
}

static bool fills_zeros(const Node *fill)
{
    const Data *value = node_data(fill, "value");
    double number = 0;
    return !value || (data_is_uniform(&node_model(fill)->context, value, &number) && number == 0 &&
                      !signbit(number));
}

/* Where a start or an end of Slice lies, from 0 to `size`. */
static Tensor *slice_limit(Edit *edit, Tensor *limit, Tensor *size)
{
    int64_t number = 0;
    if (constant_at(limit, 0, &number) && number >= 0) {
        return number == 0 ? limit : number >= INT32_MAX ? size : emit_lesser(edit, limit, size);
    }
    return emit_slice_place(edit, limit, size);
}

/* NULL for any axis but the last two. */
static Window *window_along(Iterated *image, const Node *node, int64_t axis)
{
    axis -= axis >= 0 ? value_rank(&node->outputs[0]->value) : 0;
    return axis == -2 || axis == -1 ? &image->windows[axis + 2] : NULL;
}

static bool cut_image(Iterations *iterations, const Node *slice, Iterated *image)
{
    Edit *edit = iterations->edit;
    for (size_t i = 0; i < count_of(node_input(slice, 1)); i++) {
        int64_t axis = (int64_t)i;
        int64_t step = 1;
        bool is_plain = (!node_input(slice, 3) || constant_at(node_input(slice, 3), i, &axis)) &&
                        (!node_input(slice, 4) || constant_at(node_input(slice, 4), i, &step));
        Window *window = is_plain && step == 1 ? window_along(image, slice, axis) : NULL;
        Tensor *start = integer_at(iterations, node_input(slice, 1), i);
        Tensor *end = integer_at(iterations, node_input(slice, 2), i);
        if (!window || !start || !end) {
            return false;
        }
        start = slice_limit(edit, start, window->size);
        end = emit_greater(edit, slice_limit(edit, end, window->size), start);
        window->size = edit_binary(edit, "Sub", end, start);
        window->shift = edit_binary(edit, "Add", window->shift, start);
        window->first = edit_binary(edit, "Sub", emit_greater(edit, window->first, start), start);
        window->end = edit_binary(edit, "Sub", emit_lesser(edit, window->end, end), start);
    }
    return count_of(node_input(slice, 1)) > 0;
}

/* One part may hold the resized image, and the others must be zeros. */
static bool surround_image(Iterations *iterations, const Node *concat, Iterated *image)
{
    Edit *edit = iterations->edit;
    int64_t axis = node_int(concat, "axis", 0);
    Tensor *size = edit_int64(edit, 0);
    for (size_t i = 0; i < concat->input_count; i++) {
        Iterated part = *iterated(iterations, node_input(concat, i));
        Window *window = window_along(&part, concat, axis);
        if (!part.is_image || !window || (part.resize && image->resize)) {
            return false;
        }
        if (part.resize) {
            window->shift = edit_binary(edit, "Sub", window->shift, size);
            window->first = edit_binary(edit, "Add", window->first, size);
            window->end = edit_binary(edit, "Add", window->end, size);
            *image = part;
        }
        size = edit_binary(edit, "Add", size, window->size);
    }
    if (image->resize) {
        window_along(image, concat, axis)->size = size;
    }
    return image->resize != NULL;
}

static bool follow_image(Iterations *iterations, const Node *node, Iterated *image)
{
    if (node_is(node, "Resize")) {
        image->resize = node;
        return is_bilinear(iterations, node) &&
               start_image(iterations, node, node_input(node, 3), image);
    }
    if (node_is(node, "ConstantOfShape")) {
        return fills_zeros(node) && start_image(iterations, node, node_input(node, 0), image);
    }
    if (node_is(node, "Concat")) {
        return surround_image(iterations, node, image);
    }
    const Tensor *from = node_input(node, 0);
    const Value *to = &node->outputs[0]->value;
    *image = *iterated(iterations, from);
    if (node_is(node, "Slice")) {
        return image->is_image && cut_image(iterations, node, image);
    }
    return image->is_image && keeps_elements(node) && value_dim(to, -1) &&
           value_dim(to, -1) == value_dim(&from->value, -1) && value_dim(to, -2) &&
           value_dim(to, -2) == value_dim(&from->value, -2);
}

static Iterated follow_node(Iterations *iterations, const Node *node)
{
    Tensor *first = node_input(node, 0);
    const Tensor *result = node->outputs[0];
    if (node_is(node, "Gather") && node_input(node, 1) == graph_input(iterations->body, 0) &&
        node_int(node, "axis", 0) == 0 && first->graph != iterations->body &&
        count_of(result) > 0) {
        return (Iterated){edit_gather(iterations->edit, first, iterations->numbers, 0)};
    }
    if (iterated(iterations, first)->stack && keeps_elements(node) && count_of(result) > 0) {
        return *iterated(iterations, first);
    }
    Iterated known = {0};
    if (is_one_image(&result->value)) {
        known.is_image = follow_image(iterations, node, &known);
        return known.is_image ? known : (Iterated){0};
    }
    bool is_list = result->value.dtype == ONNXSURG_INT64 && value_rank(&result->value) <= 1;
    for (size_t i = 0; is_list && i < count_of(result) && i < MOST_INTEGERS; i++) {
        known.integers[i] = computed_integer(iterations, node, i);
    }
    return known;
}

void follow_iterations(Iterations *iterations)
{
    Edit *edit = iterations->edit;
    for (const Node *node = iterations->body->first_node; node; node = node->next) {
        bool is_plain = node->standard && !node_has_references(node) && node_input(node, 0) &&
                        node_output(node, 0) && !analysis_contradiction(node);
        Iterated *known = is_plain ? edit_scratch(edit, 1, sizeof *known) : NULL;
        if (known) {
            *known = follow_node(iterations, node);
            map_put(&edit_model(edit)->context, &iterations->tensors, node->outputs[0]->object.id,
                    known);
        }
    }
}

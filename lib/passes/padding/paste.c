/*
 * The Loop in which Mask R-CNN resizes each mask to its box and pastes it into the image. The boxes
 * decide every size in it. Sampling the masks at each pixel of the image gives the same without.
 */
#include "ops/control/lists.h"
#include "passes/padding/iterations.h"
#include "passes/padding/padding.h"

/* Adds a last axis. */
static Tensor *column(Edit *edit, Tensor *x)
{
    return emit_unsqueeze(edit, x, (int64_t[]){x ? value_rank(&x->value) : 0}, 1);
}

/* Where each place lies in the source, which has `length` places. */
static Tensor *coordinates(Edit *edit, const Node *resize, const Window *window, Tensor *places,
                           int64_t length)
{
    Tensor *resized = edit_cast(edit, column(edit, window->resized_size), ONNXSURG_FLOAT);
    Tensor *shifted = edit_binary(edit, "Add", places, column(edit, window->shift));
    Tensor *centres = emit_with_number(edit, "Add", edit_cast(edit, shifted, ONNXSURG_FLOAT), 0.5);
    Tensor *scale = emit_with_number(edit, "Div", resized, (double)length);
    Tensor *at = emit_with_number(edit, "Sub", edit_binary(edit, "Div", centres, scale), 0.5);
    const char *mode = node_string(resize, "coordinate_transformation_mode", "");
    if (strcmp(mode, "pytorch_half_pixel") == 0) {
        Tensor *has_several = emit_with_number(edit, "Greater", resized, 1);
        at = emit_where(edit, has_several, at, edit_scalar(edit, ONNXSURG_FLOAT, 0));
    }
    /* Past the last place, both neighbours are that one. A weight of 0 would spoil an infinity. */
    at = emit_with_number(edit, "Max", at, 0);
    return emit_with_number(edit, "Min", at, (double)length - 0.5);
}

/* From `images` of [iterations, length, other] to [iterations, size, other]. */
static Tensor *sample_rows(const Iterations *iterations, const Iterated *image, int axis,
                           Tensor *images, Tensor *size)
{
    Edit *edit = iterations->edit;
    const Window *window = &image->windows[axis];
    const Value *source = &node_input(image->resize, 0)->value;
    int64_t length = value_static_dim(source, axis - 2);
    Tensor *places = emit_places(edit, size);
    Tensor *at = coordinates(edit, image->resize, window, places, length);
    Tensor *low = edit_unary(edit, "Floor", at);
    Tensor *next = emit_with_number(edit, "Add", low, 1);
    Tensor *neighbours[] = {low, emit_with_number(edit, "Min", next, (double)length - 1)};
    Tensor *part = edit_binary(edit, "Sub", at, low);
    Tensor *weights[] = {edit_binary(edit, "Sub", edit_scalar(edit, ONNXSURG_FLOAT, 1), part),
                         part};

    Node *flatten = edit_node(edit, "Flatten", &images, 1);
    edit_int(edit, flatten, "axis", 2);
    Tensor *rows = edit_finish(edit, flatten);
    Tensor *starts =
        column(edit, emit_with_number(edit, "Mul", iterations->numbers, (double)length));
    Tensor *terms[2];
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        Tensor *row =
            edit_binary(edit, "Add", starts, edit_cast(edit, neighbours[i], ONNXSURG_INT64));
        Tensor *picked = edit_gather(edit, rows, row, 0);
        terms[i] = edit_binary(edit, "Mul", picked,
                               column(edit, edit_cast(edit, weights[i], source->dtype)));
    }
    Tensor *before = edit_binary(edit, "Less", places, column(edit, window->first));
    Tensor *started = edit_unary(edit, "Not", before);
    Tensor *inside = edit_binary(edit, "And", started,
                                 edit_binary(edit, "Less", places, column(edit, window->end)));
    Tensor *is_inside = column(edit, inside);
    Tensor *sum = edit_binary(edit, "Add", terms[0], terms[1]);
    return emit_where(edit, is_inside, sum, edit_scalar(edit, source->dtype, 0));
}

/* The Concat that appends fails unless each image has the sizes of `earlier`. */
static Tensor *paste_all(const Iterations *iterations, const Iterated *image, Tensor *earlier)
{
    Edit *edit = iterations->edit;
    const Tensor *source = node_input(image->resize, 0);
    int64_t sizes[] = {-1, value_static_dim(&source->value, -2),
                       value_static_dim(&source->value, -1)};
    Tensor *images = edit_reshape(edit, iterated(iterations, source)->stack, sizes, 3);
    for (int axis = 1; axis >= 0; axis--) {
        images = emit_transpose(edit, images, (int64_t[]){0, 2, 1}, 3);
        images = sample_rows(iterations, image, axis, images, emit_size(edit, earlier, axis + 1));
    }
    bool starts_empty = value_static_dim(&earlier->value, 0) == 0;
    return starts_empty ? images : edit_concat(edit, (Tensor *[]){earlier, images}, 2, 0);
}

static bool is_true(const Tensor *condition)
{
    double value = 0;
    return tensor_uniform(condition, &value) && value != 0;
}

/* What a Loop that runs all its trips appends to its only state in each. */
static const Tensor *appended_item(const Node *loop, const Graph *body)
{
    if (!body || loop->input_count != 3 || !node_input(loop, 0) || !node_input(loop, 2) ||
        !node_output(loop, 0) || body->inputs.count != 3 || body->outputs.count != 2 ||
        value_rank(&node_input(loop, 2)->value) != 3) {
        return NULL;
    }
    /* onnxruntime heeds the body's condition even where the Loop is given none. */
    bool runs_all =
        (!node_input(loop, 1) || is_true(node_input(loop, 1))) && loop_never_breaks(loop);
    const Node *concat = tensor_made_by(graph_output(body, 1), "Concat");
    bool appends = concat && concat->input_count == 2 && node_int(concat, "axis", 0) == 0 &&
                   node_input(concat, 0) == graph_input(body, 2);
    return runs_all && appends ? node_input(concat, 1) : NULL;
}

void lower_pasting_loop(Edit *edit, Node *loop)
{
    Iterations iterations = {edit, node_graph(loop, "body")};
    const Tensor *item = appended_item(loop, iterations.body);
    if (item) {
        iterations.numbers = emit_places(edit, edit_reshape(edit, node_input(loop, 0), NULL, 0));
        follow_iterations(&iterations);
    }
    const Iterated *image = iterated(&iterations, item);
    if (image->resize) {
        edit_replace(edit, loop->outputs[0], paste_all(&iterations, image, node_input(loop, 2)));
    } else {
        edit_refuse(edit, "it does not append a resized image on a canvas of zeros in each round");
    }
    map_free(&edit_model(edit)->context, &iterations.tensors);
}

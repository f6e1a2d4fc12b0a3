/* Moving the elements of a repeated tensor: the repetition can make the result at once. */
#include "passes/shape/layout.h"
#include "passes/shape/rewrites.h"
#include "passes/shape/size_builder.h"

static bool only_copies(const Node *node)
{
    if (!node_is(node, "Resize")) {
        return true;
    }
    return strcmp(node_string(node, "mode", "nearest"), "nearest") == 0 &&
           strcmp(node_string(node, "coordinate_transformation_mode", ""), "tf_crop_and_resize") !=
               0;
}

void move_into_fill(Edit *edit, Node *node)
{
    const Node *fill = tensor_made_by(node_input(node, 0), "ConstantOfShape");
    if (!fill || !node_input(fill, 0) || node_input(fill, 0)->value.data || !only_copies(node)) {
        return;
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    size_builder_offer_with_parts(&builder, node_input(fill, 0));
    for (size_t i = 1; i < node->input_count; i++) {
        size_builder_offer_with_parts(&builder, node_input(node, i));
    }
    Tensor *made = NULL;
    for (size_t i = 0; i < node->output_count; i++) {
        Tensor *output = node->outputs[i];
        if (!output) {
            continue;
        }
        if (!made || !value_same_shape(&made->value, &output->value)) {
            Dims to;
            Tensor *shape =
                tensor_dims(output, &to) ? size_builder_emit(&builder, 1, &to, 1) : NULL;
            if (!shape) {
                edit_refuse(edit, "the shape of the result is not at hand");
            }
            Node *copy = edit_copy(edit, fill);
            edit_input(edit, copy, 0, shape);
            made = edit_finish(edit, copy);
        }
        edit_replace(edit, output, made);
    }
    size_builder_free(&builder);
    require_no_loss(edit);
}

void transpose_before_repeat(Edit *edit, Node *node)
{
    const Node *repeat = node_input(node, 0)->producer;
    int64_t perm[LIMIT_RANK];
    Dims sizes;
    if (!(node_is(repeat, "Tile") || node_is(repeat, "Expand")) || !node_input(repeat, 0) ||
        !node_input(repeat, 0)->value.data || node_input(repeat, 0)->use_count != 1 ||
        !tensor_sole_user(node_input(node, 0)) || !transpose_perm(node, perm) ||
        !tensor_sizes(node_input(repeat, 1), &sizes) ||
        sizes.count != node_input(node, 0)->value.rank ||
        sizes.count != node_input(repeat, 0)->value.rank) {
        return;
    }
    Dims permuted = {.count = sizes.count};
    for (int i = 0; i < sizes.count; i++) {
        permuted.at[i] = sizes.at[perm[i]];
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    size_builder_offer_with_parts(&builder, node_input(repeat, 1));
    Tensor *operand = size_builder_emit(&builder, 1, &permuted, 1);
    size_builder_free(&builder);
    if (operand) {
        Tensor *x = edit_with_ints(edit, "Transpose", node_input(repeat, 0), "perm", perm,
                                   (size_t)sizes.count);
        edit_replace(edit, node->outputs[0], edit_binary(edit, repeat->op, x, operand));
        require_gain(edit);
    }
}

void reshape_before_expand(Edit *edit, Node *node)
{
    const Node *expand = tensor_made_by(node_input(node, 0), "Expand");
    Tensor *x = expand ? node_input(expand, 0) : NULL;
    Dims small;
    Dims to;
    if (!x || !tensor_sole_user(expand->outputs[0]) || !tensor_dims(node->outputs[0], &to) ||
        !reshaped_broadcast(edit_sym(edit), node, x, &small)) {
        return;
    }
    /* The new reshape has to vanish: into a small constant, or into the reshape before it. */
    if (node_reshapes(x->producer) && x->use_count == 1) {
        x = node_input(x->producer, 0);
    } else if (!x->value.data ||
               (x->use_count > 1 && x->value.data->count > LIMIT_SYMBOLIC_ELEMENTS)) {
        return;
    }
    SizeBuilder builder;
    size_builder_init(&builder, edit);
    size_builder_offer_with_parts(&builder, node_input(expand, 1));
    Dims choices[EXPAND_CHOICES];
    size_t count = expand_targets(edit_sym(edit), &small, &to, choices);
    Tensor *target = size_builder_emit(&builder, 1, choices, count);
    size_builder_free(&builder);
    x = target ? reshape_by_constant(edit, x, &small) : NULL;
    if (x) {
        edit_replace(edit, node->outputs[0], edit_binary(edit, "Expand", x, target));
        require_no_loss(edit);
    }
}

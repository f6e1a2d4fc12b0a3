/* Assignments to a part of a tensor, as they were meant. */
#include "target/standard/assignments.h"
#include "check/repairs/repairs.h"
#include "target/masks.h"

static void assign_one_row(Edit *edit, Node *scatter, Tensor *row)
{
    Tensor *x = node_input(scatter, 0);
    Tensor *places = node_input(scatter, 1);
    Tensor *mask = mask_of_indices(places);
    if (!value_same_shape(&mask->value, &x->value)) {
        Tensor *rows = edit_binary(edit, "Expand", row, edit_unary(edit, "Shape", x));
        edit_rewire(edit, scatter, 2, edit_binary(edit, "GatherND", rows, places));
        return;
    }
    Tensor *inputs[] = {edit_cast(edit, mask, ONNXSURG_BOOL), row, x};
    edit_replace(edit, node_output(scatter, 0), edit_op(edit, "Where", inputs, COUNT_OF(inputs)));
}

static void widen_rows(Edit *edit, Node *scatter, Tensor *rows)
{
    static const int64_t FLAT[] = {-1};
    Tensor *x = node_input(scatter, 0);
    int first = x->value.rank - (rows->value.rank - 1);
    Tensor *row_sizes = edit_slice(edit, edit_unary(edit, "Shape", x), 0, first, x->value.rank);
    Tensor *wide = edit_binary(edit, "Expand", rows, row_sizes);
    edit_rewire(edit, scatter, 2, edit_reshape(edit, wide, FLAT, COUNT_OF(FLAT)));
}

static void broadcast_assigned(Edit *edit, Node *node)
{
    Tensor *values = NULL;
    switch (assignment_fault(node, &values)) {
    case FAULT_ONE_ROW:
        assign_one_row(edit, node, values);
        break;
    case FAULT_NARROW_ROWS:
        widen_rows(edit, node, values);
        break;
    case FAULT_RESHAPED:
        edit_retypes(edit);
        edit_replace(edit, node->outputs[0],
                     edit_binary(edit, "Expand", values, node_input(node, 1)));
        break;
    case FAULT_NONE:
        break;
    }
}

const Rewrite ASSIGNMENT_REPAIRS[] = {
    {"broadcast_assigned", "Broadcast the values of an assignment", .at_node = broadcast_assigned},
    {NULL},
};

/* A MatMul by a matrix treats all leading axes alike, so they need not be flattened for it. */
#include "passes/shape/layout.h"
#include "passes/shape/rewrites.h"

void drop_reshapes_around_matmul(Edit *edit, Node *node)
{
    const Node *matmul = tensor_made_by(node_input(node, 0), "MatMul");
    Tensor *rows = matmul ? node_input(matmul, 0) : NULL;
    Tensor *matrix = matmul ? node_input(matmul, 1) : NULL;
    if (!rows || !matrix || !node_reshapes(rows->producer) || value_rank(&matrix->value) != 2 ||
        !tensor_sole_user(matmul->outputs[0]) || matmul->graph != node->graph) {
        return;
    }
    Tensor *x = node_input(rows->producer, 0);
    Dims to;
    if (!x || value_rank(&x->value) < 1 || !value_dim(&x->value, -1) ||
        value_dim(&x->value, -1) != value_dim(&rows->value, -1) ||
        !tensor_dims(node_output(node, 0), &to)) {
        return;
    }
    Node *product = edit_copy(edit, matmul);
    edit_input(edit, product, 0, x);
    Tensor *result = reshape_by_constant(edit, edit_finish(edit, product), &to);
    if (result) {
        edit_replace(edit, node->outputs[0], result);
        require_gain(edit);
    }
}

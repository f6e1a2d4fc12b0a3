/* MatMul and Gemm. */
#include "run/kernels/gemm.h"
#include "run/kernels/kernels.h"
#include "tensor/broadcast.h"

/* A row-major matrix that is `rows` by `columns` after the transposition, if there is one. */
static FloatMatrix matrix_at(const float *values, size_t rows, size_t columns, bool transposed)
{
    return transposed ? (FloatMatrix){values, 1, rows} : (FloatMatrix){values, columns, 1};
}

/* Zeroes the result. Returns the workspace, or NULL unless all are floats. */
static float *start_product(Evaluation *call, Output *output)
{
    if (!input_floats(call, 0) || !input_floats(call, 1) || !output_floats(call, 0, output)) {
        return NULL;
    }
    memset(output->elements, 0, output->count * sizeof(float));
    return gemm_workspace(call);
}

bool run_matmul(Evaluation *call)
{
    const View *a = eval_input(call, 0);
    const View *b = eval_input(call, 1);
    Output output;
    float *workspace = start_product(call, &output);
    if (!workspace || output.count == 0) {
        return workspace != NULL;
    }
    size_t depth = (size_t)a->dims[a->rank - 1];
    size_t columns = b->rank > 1 ? (size_t)b->dims[b->rank - 1] : 1;

    /* Against one matrix, the whole batch is only more rows. */
    bool is_flat = b->rank <= 2;
    size_t rows = is_flat ? output.count / columns : a->rank > 1 ? (size_t)a->dims[a->rank - 2] : 1;
    View a_batch = {.rank = a->rank > 2 && !is_flat ? a->rank - 2 : 0, .dims = a->dims};
    View b_batch = {.rank = is_flat ? 0 : b->rank - 2, .dims = b->dims};
    const View *batches[] = {&a_batch, &b_batch};
    int batch_rank = a_batch.rank > b_batch.rank ? a_batch.rank : b_batch.rank;
    Product product = {.rows = rows, .depth = depth, .columns = columns, .result_step = columns};
    Broadcast walk;
    for (bool more = broadcast_start(&walk, batch_rank, output.dims, batches, 2); more;
         more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            size_t left = (walk.offsets[0] + i * walk.steps[0]) * rows * depth;
            size_t right = (walk.offsets[1] + i * walk.steps[1]) * depth * columns;
            product.a = matrix_at(input_floats(call, 0) + left, rows, depth, false);
            product.b = matrix_at(input_floats(call, 1) + right, depth, columns, false);
            product.result = (float *)output.elements + (walk.position + i) * rows * columns;
            gemm(&product, workspace);
        }
    }
    return true;
}

bool run_gemm(Evaluation *call)
{
    const View *a = eval_input(call, 0);
    const View *addend = eval_input(call, 2);
    Output output;
    float *workspace = a->rank == 2 ? start_product(call, &output) : NULL;
    if (!workspace || (addend && !view_broadcasts_to(addend, 2, output.dims))) {
        return false;
    }
    bool swaps_a = node_int(call->node, "transA", 0) != 0;
    size_t rows = (size_t)output.dims[0];
    size_t depth = (size_t)a->dims[!swaps_a];
    size_t columns = (size_t)output.dims[1];
    float *y = output.elements;
    Product product = {
        matrix_at(a->elements, rows, depth, swaps_a),
        matrix_at(input_floats(call, 1), depth, columns, node_int(call->node, "transB", 0) != 0),
        rows,
        depth,
        columns,
        y,
        columns,
    };
    if (output.count > 0) {
        gemm(&product, workspace);
    }
    float alpha = node_float(call->node, "alpha", 1);
    float beta = node_float(call->node, "beta", 1);
    for (size_t i = 0; alpha != 1 && i < output.count; i++) {
        y[i] *= alpha;
    }
    Broadcast walk;
    bool more = addend && beta != 0 && broadcast_start(&walk, 2, output.dims, &addend, 1);
    for (; more; more = broadcast_next(&walk)) {
        const float *c = input_floats(call, 2) + walk.offsets[0];
        for (size_t i = 0; i < walk.length; i++) {
            y[walk.position + i] += beta * c[i * walk.steps[0]];
        }
    }
    return true;
}

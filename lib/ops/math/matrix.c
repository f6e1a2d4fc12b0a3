/* Matrix products, and Det. */
#include <math.h>

#include "ir/node.h"
#include "ops/axes.h"
#include "ops/cost.h"
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/math/matrix.h"
#include "ops/math/reals.h"
#include "tensor/broadcast.h"

/* The place of element (i, j) is `values[i * row_step + j * column_step]`. */
typedef struct Matrix {
    const double *values;
    size_t row_step;
    size_t column_step;
} Matrix;

typedef struct Extent {
    size_t rows;
    size_t depth;
    size_t columns;
} Extent;

/* Adds the product to a row-major result. */
static void multiply(Matrix a, Matrix b, Extent extent, double *result)
{
    for (size_t i = 0; i < extent.rows; i++) {
        double *row = result + i * extent.columns;
        for (size_t k = 0; k < extent.depth; k++) {
            double factor = a.values[i * a.row_step + k * a.column_step];
            const double *other = b.values + k * b.row_step;
            for (size_t j = 0; j < extent.columns; j++) {
                row[j] += factor * other[j * b.column_step];
            }
        }
    }
}

/* A row-major matrix that is `rows` by `columns` after the transposition, if there is one. */
static Matrix matrix_at(const double *values, size_t rows, size_t columns, bool transposed)
{
    return transposed ? (Matrix){values, 1, rows} : (Matrix){values, columns, 1};
}

/* Zeros in the shape of the first output, if `depth` steps for each are affordable. */
static bool new_result(Evaluation *call, size_t depth, Reals *result)
{
    int64_t dims[LIMIT_RANK];
    size_t count;
    return value_static_shape(&call->expected[0], dims, &count) &&
           work_is_affordable((double)count, (double)depth) &&
           reals_new(call, call->expected[0].rank, dims, 0, result);
}

static bool sums_are_exact(const Evaluation *call, Reals a, Reals b, size_t depth)
{
    return dtype_is_float(eval_input(call, 0)->dtype) ||
           reals_largest(a) * reals_largest(b) * (double)depth < 0x1p53;
}

/* A row's variant is the place of the second matrix among the inputs. */
static void infer_matmul(Inference *call)
{
    size_t second = (size_t)call->op->variant;
    int a_rank = infer_rank(call, 0);
    int b_rank = infer_rank(call, second);
    if (a_rank == 0 || b_rank == 0) {
        infer_contradiction(call, "a scalar cannot be an operand of a matrix product");
        return;
    }
    infer_equal(call, infer_dim(call, 0, -1), infer_dim(call, second, b_rank == 1 ? 0 : -2),
                "the inner sizes");
    if (a_rank < 0 || b_rank < 0) {
        return;
    }
    int highest = a_rank > b_rank ? a_rank : b_rank;
    int batch_rank = highest > 2 ? highest - 2 : 0;
    const Expr **dims = infer_shape(call, 0, batch_rank + (a_rank > 1) + (b_rank > 1));
    if (!dims) {
        return;
    }
    const Expr *one = sym_int(call->sym, 1);
    for (int back = batch_rank + 2; back > 2; back--) {
        *dims++ = infer_broadcast_dim(call, back <= a_rank ? infer_dim(call, 0, -back) : one,
                                      back <= b_rank ? infer_dim(call, second, -back) : one);
    }
    if (a_rank > 1) {
        *dims++ = infer_dim(call, 0, -2);
    }
    if (b_rank > 1) {
        *dims = infer_dim(call, second, -1);
    }
}

static bool emit_product(Evaluation *call, Reals a, Reals b)
{
    Extent extent = {
        .rows = a.rank > 1 ? (size_t)a.dims[a.rank - 2] : 1,
        .depth = (size_t)a.dims[a.rank - 1],
        .columns = b.rank > 1 ? (size_t)b.dims[b.rank - 1] : 1,
    };
    Reals result;
    if (!sums_are_exact(call, a, b, extent.depth) || !new_result(call, extent.depth, &result)) {
        return false;
    }
    View a_batch = {.rank = a.rank > 2 ? a.rank - 2 : 0, .dims = a.dims};
    View b_batch = {.rank = b.rank > 2 ? b.rank - 2 : 0, .dims = b.dims};
    const View *batches[] = {&a_batch, &b_batch};
    int batch_rank = a_batch.rank > b_batch.rank ? a_batch.rank : b_batch.rank;
    Broadcast walk;
    bool more = result.count > 0 && broadcast_start(&walk, batch_rank, result.dims, batches, 2);
    for (; more; more = broadcast_next(&walk)) {
        for (size_t i = 0; i < walk.length; i++) {
            size_t left = (walk.offsets[0] + i * walk.steps[0]) * extent.rows * extent.depth;
            size_t right = (walk.offsets[1] + i * walk.steps[1]) * extent.depth * extent.columns;
            multiply(matrix_at(a.values + left, extent.rows, extent.depth, false),
                     matrix_at(b.values + right, extent.depth, extent.columns, false), extent,
                     result.values + (walk.position + i) * extent.rows * extent.columns);
        }
    }
    return reals_emit(call, 0, result);
}

/* For MatMulInteger. A vector for the first operand has a value for each row. */
static bool subtract_zero_point(Evaluation *call, Reals operand, size_t index)
{
    Reals zero;
    if (!eval_input(call, index)) {
        return true;
    }
    if (!reals_of_input(call, index, &zero)) {
        return false;
    }
    int64_t column[] = {(int64_t)zero.count, 1};
    bool per_row = index == 2 && zero.rank == 1 && zero.count > 1;
    return reals_apply(operand, real_subtract, per_row ? reals_reshaped(zero, 2, column) : zero);
}

static bool evaluate_matmul(Evaluation *call)
{
    Reals a;
    Reals b;
    return reals_of_input(call, 0, &a) && reals_of_input(call, 1, &b) &&
           subtract_zero_point(call, a, 2) && subtract_zero_point(call, b, 3) &&
           emit_product(call, a, b);
}

static void infer_gemm(Inference *call)
{
    int a_rank = infer_rank(call, 0);
    int b_rank = infer_rank(call, 1);
    bool any_rank = call->version >= 29;
    if ((b_rank >= 0 && b_rank != 2) || a_rank == 0 || (a_rank > 0 && a_rank != 2 && !any_rank)) {
        infer_contradiction(call, "Gemm takes matrices, not %s and %s",
                            infer_value_text(call, infer_input(call, 0)),
                            infer_value_text(call, infer_input(call, 1)));
        return;
    }
    bool swaps_a = node_int(call->node, "transA", 0) != 0 && a_rank != 1;
    bool swaps_b = node_int(call->node, "transB", 0) != 0;
    infer_equal(call, infer_dim(call, 0, swaps_a ? -2 : -1), infer_dim(call, 1, swaps_b ? 1 : 0),
                "the inner sizes");
    int rank = any_rank ? a_rank : 2;
    const Expr **dims = infer_shape(call, 0, rank);
    if (!dims) {
        return;
    }
    for (int axis = 0; axis < rank - 1; axis++) {
        dims[axis] = infer_dim(call, 0, swaps_a && axis == rank - 2 ? rank - 1 : axis);
    }
    dims[rank - 1] = infer_dim(call, 1, swaps_b ? 0 : 1);
    for (int back = 1; back <= rank && back <= infer_rank(call, 2); back++) {
        if (value_static_dim(infer_input(call, 2), -back) > 1) {
            dims[rank - back] = infer_equal(call, dims[rank - back], infer_dim(call, 2, -back),
                                            "the sizes of the product and of C");
        }
    }
}

static void scale(Reals reals, double factor)
{
    reals_apply(reals, real_multiply, (Reals){.count = 1, .values = &factor});
}

static bool evaluate_gemm(Evaluation *call)
{
    Reals a;
    Reals b;
    Reals result;
    if (!reals_of_input(call, 0, &a) || !reals_of_input(call, 1, &b)) {
        return false;
    }
    bool swaps_a = node_int(call->node, "transA", 0) != 0 && a.rank > 1;
    bool swaps_b = node_int(call->node, "transB", 0) != 0;
    Extent extent = {
        .rows = a.rank > 1 ? (size_t)a.dims[a.rank - (swaps_a ? 1 : 2)] : 1,
        .depth = (size_t)b.dims[swaps_b ? 1 : 0],
        .columns = (size_t)b.dims[swaps_b ? 0 : 1],
    };
    if (!sums_are_exact(call, a, b, extent.depth) || !new_result(call, extent.depth, &result)) {
        return false;
    }
    size_t area = extent.rows * extent.columns;
    for (size_t batch = 0; batch * area < result.count; batch++) {
        const double *left = a.values + batch * extent.rows * extent.depth;
        multiply(matrix_at(left, extent.rows, extent.depth, swaps_a),
                 matrix_at(b.values, extent.depth, extent.columns, swaps_b), extent,
                 result.values + batch * area);
    }
    scale(result, node_float(call->node, "alpha", 1));
    double beta = node_float(call->node, "beta", 1);
    if (eval_input(call, 2) && beta != 0) {
        Reals addend;
        if (!reals_of_input(call, 2, &addend)) {
            return false;
        }
        scale(addend, beta);
        return reals_apply(result, real_add, addend) && reals_emit(call, 0, result);
    }
    return reals_emit(call, 0, result);
}

static void infer_grouped_matmul(Inference *call)
{
    bool swaps = node_int(call->node, "transB", 0) != 0;
    const Expr **dims = infer_shape(call, 0, 3);
    infer_equal(call, infer_dim(call, 0, 1), infer_dim(call, 1, swaps ? 2 : 1), "the inner sizes");
    if (dims) {
        dims[0] = infer_equal(call, infer_dim(call, 0, 0), infer_dim(call, 2, 0),
                              "the rows of the input and of the group indices");
        dims[1] = infer_dim(call, 2, 1);
        dims[2] = infer_dim(call, 1, swaps ? 1 : 2);
    }
}

static bool evaluate_grouped_matmul(Evaluation *call)
{
    const View *groups = eval_input(call, 2);
    const View *bias = eval_input(call, 3);
    Reals tokens;
    Reals weights;
    Reals result;
    if (!reals_of_input(call, 0, &tokens) || !reals_of_input(call, 1, &weights) ||
        tokens.rank != 2 || weights.rank != 3 || groups->rank != 2 ||
        !new_result(call, (size_t)tokens.dims[1], &result)) {
        return false;
    }
    Extent extent = {1, (size_t)tokens.dims[1], (size_t)result.dims[2]};
    bool swaps = node_int(call->node, "transB", 0) != 0;
    if (bias && bias->count != (size_t)weights.dims[0] * extent.columns) {
        return false;
    }
    for (size_t i = 0; i < groups->count; i++) {
        size_t group = (size_t)view_int(groups, i);
        if (group >= (size_t)weights.dims[0]) {
            return false;
        }
        double *row = result.values + i * extent.columns;
        for (size_t j = 0; bias && j < extent.columns; j++) {
            row[j] = view_real(bias, group * extent.columns + j);
        }
        const double *token = tokens.values + i / (size_t)groups->dims[1] * extent.depth;
        const double *weight = weights.values + group * extent.depth * extent.columns;
        multiply(matrix_at(token, 1, extent.depth, false),
                 matrix_at(weight, extent.depth, extent.columns, swaps), extent, row);
    }
    return reals_emit(call, 0, result);
}

static void infer_det(Inference *call)
{
    int rank = infer_rank(call, 0);
    if (rank == 0 || rank == 1) {
        infer_contradiction(call, "Det takes matrices, not a tensor of rank %d", rank);
        return;
    }
    infer_equal(call, infer_dim(call, 0, -1), infer_dim(call, 0, -2), "the rows and the columns");
    const Expr **dims = rank < 0 ? NULL : infer_shape(call, 0, rank - 2);
    for (int axis = 0; dims && axis < rank - 2; axis++) {
        dims[axis] = infer_dim(call, 0, axis);
    }
}

/* Gaussian elimination with partial pivoting, in place. */
static double determinant(double *matrix, size_t size)
{
    double product = 1;
    for (size_t k = 0; k < size; k++) {
        double *row = matrix + k * size;
        double *pivot = row;
        for (size_t i = k + 1; i < size; i++) {
            pivot = fabs(matrix[i * size + k]) > fabs(pivot[k]) ? matrix + i * size : pivot;
        }
        for (size_t j = k; pivot != row && j < size; j++) {
            double held = row[j];
            row[j] = pivot[j];
            pivot[j] = held;
        }
        product *= pivot == row ? row[k] : -row[k];
        for (size_t i = k + 1; row[k] != 0 && i < size; i++) {
            double factor = matrix[i * size + k] / row[k];
            for (size_t j = k; j < size; j++) {
                matrix[i * size + j] -= factor * row[j];
            }
        }
    }
    return product;
}

static bool evaluate_det(Evaluation *call)
{
    Reals x;
    Reals result;
    if (!reals_of_input(call, 0, &x) || !new_result(call, 1, &result)) {
        return false;
    }
    size_t size = (size_t)x.dims[x.rank - 1];
    if (!work_is_affordable((double)x.count, (double)size)) {
        return false;
    }
    for (size_t i = 0; i < result.count; i++) {
        result.values[i] = determinant(x.values + i * size * size, size);
    }
    return reals_emit(call, 0, result);
}

static bool map_matmul(AxisMap *map)
{
    size_t second = (size_t)map->op->variant;
    if (!node_input(map->node, second)) {
        return false;
    }
    for (size_t i = 1; i < map->node->input_count; i++) {
        /* Scales and zero points: those that follow the second matrix may be for each column. */
        const Tensor *input = node_input(map->node, i);
        size_t count = 0;
        if (i == second || !input ||
            (value_static_shape(&input->value, NULL, &count) && count == 1)) {
            continue;
        }
        bool by_column = i > second && (second > 1 || i > 2);
        if (!by_column || !subscripts_read("n", 1, &map->inputs[i])) {
            return false;
        }
    }
    bool has_rows = map->inputs[0].rank > 1;
    bool has_columns = map->inputs[second].rank > 1;
    const char *left = has_rows ? "...mk" : "k";
    const char *right = has_columns ? "...kn" : "k";
    const char *results[2][2] = {{"...", "...n"}, {"...m", "...mn"}};
    const char *result = results[has_rows][has_columns];
    return subscripts_read(left, strlen(left), &map->inputs[0]) &&
           subscripts_read(right, strlen(right), &map->inputs[second]) &&
           subscripts_read(result, strlen(result), &map->outputs[0]);
}

bool map_gemm(AxisMap *map)
{
    const char *left = node_int(map->node, "transA", 0) ? "km" : "mk";
    const char *right = node_int(map->node, "transB", 0) ? "nk" : "kn";
    size_t second = (size_t)map->op->variant;
    bool is_quantized = second > 1; /* It may have a scale for each column. */
    return node_input(map->node, second) && subscripts_read(left, 2, &map->inputs[0]) &&
           subscripts_read(is_quantized ? "__" : right, 2, &map->inputs[second]) &&
           subscripts_read(is_quantized ? "m_" : "mn", 2, &map->outputs[0]) &&
           axes_broadcast(map, 2 * second);
}

static void supply_bias(Draft *draft)
{
    DType dtype = draft_value(draft, 0)->dtype;
    if (!draft_has_input(draft, 2) && (dtype_is_float(dtype) || dtype_is_integer(dtype))) {
        draft_set_constant(
            draft, 2, data_from_ints(draft->context, dtype, 1, (int64_t[]){1}, (int64_t[]){0}));
    }
}

static void require_matrix(Draft *draft)
{
    if (value_rank(draft_value(draft, 0)) != 2) {
        draft_block(draft, NULL,
                    "its first operand is not known to be a matrix, as it must be before opset 29");
    }
}

static const OpChange gemm_changes[] = {
    {7, .up = draft_to_numpy_broadcast},
    {11, .down = supply_bias},
    {29, .down = require_matrix},
    {0},
};

static const Op ops[] = {
    {"Det", infer_det, evaluate_det, .axes = "...__->..."},
    {"Gemm", infer_gemm, evaluate_gemm, .traits = OP_BILINEAR, .map_axes = map_gemm,
     .cost = cost_of_product, .changes = gemm_changes, .variant = 1},
    {"GroupedMatMul", infer_grouped_matmul, evaluate_grouped_matmul, .axes = "mk,*,m_->m__",
     .cost = cost_of_product, .fails_on = 1U << 2},
    {"MatMul", infer_matmul, evaluate_matmul, OP_MODULAR | OP_BILINEAR, .map_axes = map_matmul,
     .cost = cost_of_product, .variant = 1},
    {"MatMulInteger", infer_matmul, evaluate_matmul, .traits = OP_SUMS_LEVELS,
     .map_axes = map_matmul, .cost = cost_of_product, .variant = 1},
    /* No kernel: runtimes round the result differently. */
    {"QLinearMatMul", infer_matmul, .traits = OP_QUANTIZES, .map_axes = map_matmul,
     .cost = cost_of_product, .variant = 3},
};

const OpFamily matrix_family = {"", ops, COUNT_OF(ops)};

/* Ops that reorder axes: Transpose, DepthToSpace and SpaceToDepth. */
#include <inttypes.h>

#include "ops/axes.h"
#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/move/operands.h"

enum {
    DEPTH_TO_SPACE,
    SPACE_TO_DEPTH
};

static void infer_transpose(Inference *call)
{
    Ints perm = infer_ints(call, "perm");
    int rank = infer_rank(call, 0);
    if (perm.state == OPERAND_KNOWN && rank < 0) {
        infer_shape(call, 0, (int64_t)perm.count);
        return;
    }
    if (perm.state == OPERAND_KNOWN && perm.count != (size_t)rank) {
        infer_contradiction(call, "perm has %zu axes but the input has rank %d", perm.count, rank);
        return;
    }
    int axes[LIMIT_RANK];
    if (infer_axes(call, perm, rank, (size_t)rank, axes) < 0) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, rank);
    for (int i = 0; dims && i < rank; i++) {
        dims[i] = infer_dim(call, 0, perm.state == OPERAND_KNOWN ? axes[i] : rank - 1 - i);
    }
}

/* Reads the input as if it had these dimensions, in the order of `perm`. */
static bool copy_permuted(const View *input, int rank, const int64_t *dims, const int *perm,
                          const Output *output)
{
    int64_t strides[LIMIT_RANK];
    dims_strides(rank, dims, strides);
    Strided walk = {0};
    for (int i = 0; i < rank; i++) {
        strided_add(&walk, dims[perm[i]], strides[perm[i]]);
    }
    return strided_copy(&walk, input, output);
}

static bool evaluate_transpose(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    Ints given = eval_ints(call, "perm");
    Output output;
    int perm[LIMIT_RANK];
    if (!eval_output(call, 0, &output) ||
        checked_axes(given, input->rank, (size_t)input->rank, perm) != input->rank) {
        return false;
    }
    for (int i = 0; given.state == OPERAND_ABSENT && i < input->rank; i++) {
        perm[i] = input->rank - 1 - i;
    }
    return copy_permuted(input, input->rank, input->dims, perm, &output);
}

static const Expr *divide_by_block(Inference *call, const Expr *size, int64_t block)
{
    int64_t number = 0;
    if (expr_int(size, &number) && number % block != 0) {
        infer_contradiction(call, "a size of %" PRId64 " is not a multiple of %" PRId64, number,
                            block);
        return NULL;
    }
    return sym_floor_div(call->sym, size, sym_int(call->sym, block));
}

static void infer_blocks(Inference *call)
{
    int64_t block = node_int(call->node, "blocksize", 0);
    int rank = infer_rank(call, 0);
    int64_t area = 0;
    if (block <= 0 || !checked_multiply(block, block, &area)) {
        infer_contradiction(call, "blocksize is %" PRId64, block);
        return;
    }
    if (rank >= 0 && rank != 4) {
        infer_contradiction(call, "the input has rank %d but needs 4", rank);
        return;
    }
    const Expr **dims = infer_shape(call, 0, 4);
    if (!dims) {
        return;
    }
    bool to_space = call->op->variant == DEPTH_TO_SPACE;
    dims[0] = infer_dim(call, 0, 0);
    for (int i = 1; i < 4; i++) {
        const Expr *size = infer_dim(call, 0, i);
        int64_t factor = i == 1 ? area : block;
        bool shrinks = to_space == (i == 1);
        dims[i] =
            shrinks ? divide_by_block(call, size, factor) : sym_mul_int(call->sym, size, factor);
    }
}

static bool evaluate_blocks(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    const char *mode = node_string(call->node, "mode", "DCR");
    bool depth_first = strcmp(mode, "DCR") == 0;
    Output output;
    if ((!depth_first && strcmp(mode, "CRD") != 0) || !eval_output(call, 0, &output)) {
        return false;
    }
    int64_t block = node_int(call->node, "blocksize", 0);
    const int64_t *in = input->dims;
    const int64_t *out = output.dims;
    if (call->op->variant == SPACE_TO_DEPTH) {
        const int64_t dims[] = {in[0], in[1], out[2], block, out[3], block};
        static const int dcr[] = {0, 3, 5, 1, 2, 4};
        static const int crd[] = {0, 1, 3, 5, 2, 4};
        return copy_permuted(input, 6, dims, depth_first ? dcr : crd, &output);
    }
    if (depth_first) {
        const int64_t dims[] = {in[0], block, block, out[1], in[2], in[3]};
        return copy_permuted(input, 6, dims, (const int[]){0, 3, 4, 1, 5, 2}, &output);
    }
    const int64_t dims[] = {in[0], out[1], block, block, in[2], in[3]};
    return copy_permuted(input, 6, dims, (const int[]){0, 1, 4, 2, 5, 3}, &output);
}

static bool map_transpose(AxisMap *map)
{
    int rank = map->inputs[0].rank;
    const int64_t *perm = NULL;
    size_t count = 0;
    bool reverses = !node_ints(map->node, "perm", &perm, &count);
    for (int result_axis = 0; result_axis < rank; result_axis++) {
        int axis = rank - 1 - result_axis;
        if (!reverses &&
            (count != (size_t)rank || !normalize_axis(perm[result_axis], rank, &axis))) {
            return false;
        }
        axes_link(map, 0, axis, result_axis);
    }
    return true;
}

static const Op ops[] = {
    {"DepthToSpace", infer_blocks, evaluate_blocks, .moves = 1, .axes = "n*->n*",
     .variant = DEPTH_TO_SPACE},
    {"SpaceToDepth", infer_blocks, evaluate_blocks, .moves = 1, .axes = "n*->n*",
     .variant = SPACE_TO_DEPTH},
    {"Transpose", infer_transpose, evaluate_transpose, .moves = 1, .map_axes = map_transpose},
};

const OpFamily transpose_family = {"", ops, COUNT_OF(ops)};

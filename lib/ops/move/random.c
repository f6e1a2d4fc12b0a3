/* The random ops. They have shapes but no kernels. */
#include "ops/draft.h"
#include "ops/dtype_attribute.h"
#include "ops/families.h"
#include "ops/move/operands.h"

static void infer_random(Inference *call)
{
    infer_set_dtype(call, 0, node_dtype(call->node, "dtype", ONNXSURG_FLOAT));
    infer_requested_shape(call, infer_sizes(call, "shape"));
}

static void infer_random_like(Inference *call)
{
    infer_same_shape(call);
    infer_set_dtype(call, 0, node_dtype(call->node, "dtype", infer_dtype(call, 0)));
}

static void infer_multinomial(Inference *call)
{
    infer_set_dtype(call, 0, node_dtype(call->node, "dtype", ONNXSURG_INT32));
    const Expr **dims = infer_shape(call, 0, 2);
    if (dims) {
        const Expr *samples = sym_int(call->sym, node_int(call->node, "sample_size", 1));
        dims[0] = infer_rank(call, 0) == 2 ? infer_dim(call, 0, 0) : NULL;
        dims[1] = infer_requested_size(call, samples);
    }
}

/* The standard's text gives 1 with that probability, and its function, which onnxruntime runs, 0.
 */
static void block_bernoulli(Draft *draft)
{
    draft_block(draft, "", "Bernoulli needs opset 15, and runtimes disagree on its plainer form");
}

static const OpChange bernoulli_changes[] = {{15, .down = block_bernoulli}, {0}};

static const Op ops[] = {
    {"Bernoulli", infer_random_like, .traits = OP_RANDOM, .changes = bernoulli_changes},
    {"Multinomial", infer_multinomial, .traits = OP_RANDOM},
    {"RandomNormal", infer_random, .traits = OP_RANDOM},
    {"RandomNormalLike", infer_random_like, .traits = OP_RANDOM},
    {"RandomUniform", infer_random, .traits = OP_RANDOM},
    {"RandomUniformLike", infer_random_like, .traits = OP_RANDOM},
};

const OpFamily random_family = {"", ops, COUNT_OF(ops)};

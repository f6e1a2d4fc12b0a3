#include "analysis/concrete.h"

#include "analysis/state.h"

static const Expr *leave_unknown(Inference *call, size_t output, int axis, const Symbol *symbol)
{
    (void)call, (void)output, (void)axis, (void)symbol;
    return NULL;
}

static const Expr *take_first(Inference *call, const Expr *a, const Expr *b)
{
    (void)call;
    return a ? a : b;
}

static void learn_nothing(Inference *call, const Expr *size)
{
    (void)call, (void)size;
}

static const Expr *no_symbol(Inference *call, const Expr *a, const Expr *b)
{
    (void)call, (void)a, (void)b;
    return NULL;
}

static void note_contradiction(Inference *call, const char *message)
{
    add_remark(visit_of(call), REMARK_SHAPES, message);
}

static void skip_subgraph(Inference *call, Graph *graph, const Value *inputs, size_t input_count)
{
    (void)call, (void)graph, (void)inputs, (void)input_count;
}

static bool is_visible(Inference *call, const Expr *size)
{
    (void)call, (void)size;
    return true;
}

static const InferenceHost host = {
    .symbol = leave_unknown,
    .unify = take_first,
    .require_positive = learn_nothing,
    .broadcast = no_symbol,
    .contradiction = note_contradiction,
    .subgraph = skip_subgraph,
    .visible = is_visible,
};

_Static_assert(sizeof host == 7 * sizeof host.symbol, "a new callback needs a form here too");

const char *analysis_infer_concrete(Inference *call)
{
    const Node *node = call->node;
    Visit visit = {.analysis = analysis_of(node_model(node)), .well_typed = true};
    if (!visit.analysis) {
        return "out of memory";
    }
    visit.node = (Node *)node;
    call->op = analysis_op(node);
    call->schema = node_schema(node);
    call->version = call->schema ? call->schema->since_version : 0;
    if (!call->schema && nearest_schema(node)) {
        return "the model's opset does not have this operator";
    }
    call->host = &host;
    call->host_state = &visit;
    bool has_operands = !call->schema || has_required_operands(call);
    if (has_operands && call->schema) {
        infer_types(call);
    }
    if (has_operands && visit.well_typed && call->op && call->op->infer) {
        call->op->infer(call);
    }
    call->host_state = NULL;
    if (visit.remark.message) {
        return visit.remark.message;
    }
    return visit.well_typed ? NULL : "the operator does not take such operands at this opset";
}

const CustomOp *analysis_custom_kernel(const Node *node)
{
    const Analysis *analysis = node_model(node)->analysis;
    return analysis ? find_custom_kernel(analysis, node) : NULL;
}

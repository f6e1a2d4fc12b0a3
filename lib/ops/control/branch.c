/* If. */
#include "ir/graph.h"
#include "ops/control/join.h"
#include "ops/draft.h"
#include "ops/families.h"

static Graph *inferred_branch(Inference *call, const char *name)
{
    Graph *branch = node_graph(call->node, name);
    if (!branch) {
        infer_contradiction(call, "it has no %s", name);
        return NULL;
    }
    call->host->subgraph(call, branch, NULL, 0);
    if (branch->outputs.count != call->output_count) {
        infer_contradiction(call, "it has %zu outputs, but its %s has %zu", call->output_count,
                            name, branch->outputs.count);
        return NULL;
    }
    return branch;
}

static void infer_if(Inference *call)
{
    const Graph *yes = inferred_branch(call, "then_branch");
    const Graph *no = inferred_branch(call, "else_branch");
    Ints condition = infer_input_ints(call, 0);
    bool decided = condition.state == OPERAND_KNOWN && condition.count == 1;
    for (size_t i = 0; yes && no && i < call->output_count; i++) {
        const Value *a = &graph_output(yes, i)->value;
        const Value *b = &graph_output(no, i)->value;
        if (a->dtype && b->dtype && a->dtype != b->dtype) {
            infer_contradiction(call, "output %zu is %s in one branch and %s in the other", i,
                                infer_value_text(call, a), infer_value_text(call, b));
        }
        if (decided) {
            call->outputs[i] = condition.values[0] ? *a : *b;
        } else {
            call->outputs[i] = join_values(call, a, b);
        }
    }
}

static void require_like_branches(Draft *draft)
{
    const Graph *first = node_graph(draft->node, "then_branch");
    const Graph *second = node_graph(draft->node, "else_branch");
    for (size_t i = 0; first && second && i < first->outputs.count && i < second->outputs.count;
         i++) {
        const Value *a = &graph_output(first, i)->value;
        const Value *b = &graph_output(second, i)->value;
        bool differ = a->has_shape && b->has_shape && a->rank != b->rank;
        for (int axis = 0; axis < value_rank(a); axis++) {
            int64_t sizes[] = {value_static_dim(a, axis), value_static_dim(b, axis)};
            differ |= sizes[0] >= 0 && sizes[1] >= 0 && sizes[0] != sizes[1];
        }
        if (differ) {
            draft_block(draft, NULL, "its branches give different shapes, which needs opset 11");
        }
    }
}

static const OpChange if_changes[] = {{11, .down = require_like_branches}, {0}};

static const Op ops[] = {
    {"If", infer_if, .changes = if_changes},
};

const OpFamily branch_family = {"", ops, COUNT_OF(ops)};

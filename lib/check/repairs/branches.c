/* If nodes, above all those that PyTorch writes for squeeze() of a dynamic axis. */
#include "base/words.h"
#include "check/repairs/repairs.h"
#include "ir/model.h"

static Status rename_branch_outputs(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (Node *node = model_first_node(model); node; node = model_next_node(node)) {
        const Graph *yes = node_is(node, "If") ? node_graph(node, "then_branch") : NULL;
        const Graph *no = yes ? node_graph(node, "else_branch") : NULL;
        for (size_t i = 0; no && i < no->outputs.count && i < yes->outputs.count; i++) {
            Tensor *output = graph_output(no, i);
            if (output->name == graph_output(yes, i)->name && output->graph == no &&
                rewriter_record(rewriter, node, NULL)) {
                TRY(tensor_rename(output, model_fresh_tensor_name(model, output->name)));
            }
        }
    }
    return model->context.failure;
}

/* The one rank with which the reader can run, or -1. */
static int rank_needed_by(const Use *use)
{
    const Node *reader = use->node;
    const int64_t *perm = NULL;
    size_t count = 0;
    if (node_is(reader, "Transpose") && node_ints(reader, "perm", &perm, &count)) {
        return count <= LIMIT_RANK ? (int)count : -1;
    }
    if (node_is(reader, "Concat")) {
        const Tensor *other = node_input(reader, use->index == 0);
        return other ? value_rank(&other->value) : -1;
    }
    if (use->index != 0 || !reader->standard) {
        return -1;
    }
    if (words_contain("Conv ConvTranspose", reader->op) && node_input(reader, 1)) {
        return value_rank(&node_input(reader, 1)->value);
    }
    if (words_contain("LSTM GRU RNN", reader->op)) {
        return 3;
    }
    return node_is(reader, "Gemm") && graph_opset(reader->graph, "") < 29 ? 2 : -1;
}

static int rank_needed(const Tensor *tensor)
{
    for (int step = 0; tensor && step < LIMIT_RANK_SEARCH_NODES; step++) {
        const Tensor *next = NULL;
        for (const Use *use = tensor->first_use; use; use = use->next) {
            const Node *reader = use->node;
            if (!reader || reader->graph != tensor->graph) {
                continue;
            }
            if (rank_needed_by(use) >= 0) {
                return rank_needed_by(use);
            }
            if (node_has_trait(reader, OP_ELEMENTWISE) && reader->input_count == 1) {
                next = node_output(reader, 0);
            }
        }
        tensor = next;
    }
    return -1;
}

/* Only one branch leads to a run that succeeds, so the condition may as well be constant. */
static void squeeze_without_if(Edit *edit, Node *node)
{
    const Graph *yes = node_graph(node, "then_branch");
    const Graph *no = node_graph(node, "else_branch");
    for (size_t i = 0; !analysis_contradiction(node) && i < node->output_count; i++) {
        int needed = rank_needed(node->outputs[i]);
        int yes_rank = value_rank(&graph_output(yes, i)->value);
        int no_rank = value_rank(&graph_output(no, i)->value);
        if (yes_rank >= 0 && no_rank >= 0 && (yes_rank == needed) != (no_rank == needed)) {
            edit_describe(edit, "Keep the branch that gives rank %d, as later nodes need", needed);
            edit_rewire(edit, node, 0, edit_scalar(edit, ONNXSURG_BOOL, yes_rank == needed));
            return;
        }
    }
}

const Rewrite BRANCH_REPAIRS[] = {
    {"rename_branch_outputs", "Give the branches' outputs names of their own",
     .on_model = rename_branch_outputs},
    {"squeeze_without_if", "Keep the only branch whose rank the later nodes take", "If",
     squeeze_without_if},
    {NULL},
};

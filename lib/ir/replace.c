/* Replacing the uses of a tensor while the outputs of graphs keep their names. */
#include "ir/graph.h"
#include "ir/links.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"

void tensor_replace_node_uses(Tensor *tensor, Tensor *replacement)
{
    Use *use = tensor != replacement ? tensor->first_use : NULL;
    while (use) {
        Use *next = use->next;
        if (use->node && use->node != replacement->producer) {
            node_set_input(use->node, use->index, replacement);
        }
        use = next;
    }
}

bool tensor_replace_needs_identity(const Tensor *tensor, const Tensor *replacement)
{
    if (tensor == replacement || !tensor_is_own_output(tensor)) {
        return false;
    }
    return replacement->graph != tensor->graph || replacement->input ||
           replacement->output_count > 0 || replacement->sparse.size > 0;
}

/* Both names are borne already, so this cannot fail. */
static void swap_names(Tensor *a, Tensor *b)
{
    Name name = a->name;
    tensor_unlink_name(a);
    tensor_unlink_name(b);
    a->name = b->name;
    b->name = name;
    tensor_link_name(a);
    tensor_link_name(b);
}

static void move_ports(Tensor *tensor, Tensor *heir)
{
    Use *use = tensor->first_use;
    while (use && tensor->output_count > 0) {
        Use *next = use->next;
        if (!use->node) {
            graph_set_output(use_graph(use), use->index, heir);
        }
        use = next;
    }
}

Tensor *graph_add_identity(Graph *graph, Tensor *input, Name like)
{
    return node_build(graph, NULL, "Identity", &input, 1,
                      model_fresh_tensor_name(graph->model, like));
}

Status tensor_replace(Tensor *tensor, Tensor *replacement)
{
    if (tensor == replacement) {
        return ONNXSURG_OK;
    }
    if (tensor->input && tensor_is_interface(tensor)) {
        return FAIL(ONNXSURG_ERROR_GRAPH,
                    "'%s' is both an input and an output, so a replacement cannot take its name",
                    tensor->name);
    }
    Tensor *heir = replacement;
    if (tensor_replace_needs_identity(tensor, replacement)) {
        heir = graph_add_identity(tensor->graph, replacement, tensor->name);
        if (!heir) {
            return context_out_of_memory(&tensor->graph->model->context);
        }
    }
    if (tensor_is_own_output(tensor)) {
        swap_names(tensor, heir);
        heir->value_info = NULL;
    }
    move_ports(tensor, heir);
    tensor_replace_node_uses(tensor, replacement);
    return ONNXSURG_OK;
}

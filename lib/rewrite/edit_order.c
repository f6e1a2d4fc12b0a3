/* Keeping the graph in order when a replacement is made later than one of its new readers. */
#include "ir/order.h"
#include "rewrite/state.h"

typedef struct Hoist {
    Edit *edit;
    const Node *reader;
    List nodes; /* Those at or after the reader that the tensor depends on. */
    List reads;
    Map seen;
} Hoist;

static void require_tensor(Hoist *hoist, const Tensor *tensor)
{
    Node *producer = tensor ? tensor->producer : NULL;
    if (!producer || producer->graph != hoist->reader->graph ||
        producer->position < hoist->reader->position ||
        map_get(&hoist->seen, producer->object.id)) {
        return;
    }
    if (producer == hoist->reader) {
        edit_refuse(hoist->edit, "%s would depend on its own result", node_label(producer));
    } else if (map_put(hoist->edit->context, &hoist->seen, producer->object.id, producer)) {
        list_push(hoist->edit->context, &hoist->nodes, producer);
    }
}

static void require_inputs(Hoist *hoist, const Node *node)
{
    node_collect_reads(node, &hoist->reads);
    while (hoist->reads.count > 0) {
        require_tensor(hoist, list_pop(&hoist->reads));
    }
}

void edit_put_ahead(Edit *edit, Tensor *tensor, Node *reader)
{
    reader = tensor->producer ? node_within(reader, tensor->graph) : NULL;
    if (!reader || tensor->producer->position < reader->position) {
        return;
    }
    Hoist hoist = {.edit = edit, .reader = reader};
    require_tensor(&hoist, tensor);
    for (size_t i = 0; i < hoist.nodes.count && !edit_failed(edit); i++) {
        require_inputs(&hoist, hoist.nodes.items[i]);
    }
    if (hoist.nodes.count > 0 && !edit_failed(edit) && !edit->rewriter->options.dry_run) {
        nodes_sort_by_position(&hoist.nodes);
        for (size_t i = 0; i < hoist.nodes.count; i++) {
            node_move(hoist.nodes.items[i], reader->graph, reader);
        }
    }
    list_free(edit->context, &hoist.nodes);
    list_free(edit->context, &hoist.reads);
    map_free(edit->context, &hoist.seen);
}

#include "passes/parts/extract.h"

#include "analysis/analysis.h"
#include "base/map.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/inspect/neighbours.h"

Status extract_between(Model *model, Boundary *boundary, Model **part)
{
    TRY(analysis_update(model));
    boundary->open = boundary->inputs.count == 0;
    size_t missing = boundary->outputs.count == 0 ? model->graph->outputs.count : 0;
    for (size_t i = 0; i < missing; i++) {
        list_push(&model->context, &boundary->outputs, graph_output(model->graph, i));
    }
    return model_copy_part(model, boundary, part);
}

typedef struct Piece {
    Context *context;
    List nodes; /* The neighbours, then the nodes that are pulled in. */
    Map inside; /* The same, by id. */
    Boundary boundary;
} Piece;

static bool is_inside(const Piece *piece, const Node *node)
{
    return node && map_get(&piece->inside, node->object.id);
}

static void find_outputs(Piece *piece, const Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        Tensor *output = node->outputs[i];
        if (output && (node_is_dead(node) || tensor_escapes(output, &piece->inside))) {
            list_push(piece->context, &piece->boundary.outputs, output);
        }
    }
}

/* Sizes and constants come with what makes them: the part then runs on arbitrary inputs. */
static void find_inputs(Piece *piece)
{
    List reads = {0};
    for (size_t next = 0; next < piece->nodes.count; next++) {
        reads.count = 0;
        node_collect_reads(piece->nodes.items[next], &reads);
        for (size_t i = 0; i < reads.count; i++) {
            Tensor *tensor = reads.items[i];
            if (tensor->is_initializer || !tensor_is_defined(tensor) ||
                is_inside(piece, tensor->producer)) {
                continue;
            }
            if (tensor->producer && !tensor->value.from_data) {
                map_put(piece->context, &piece->inside, tensor->producer->object.id,
                        tensor->producer);
                list_push(piece->context, &piece->nodes, tensor->producer);
            } else {
                list_push(piece->context, &piece->boundary.inputs, tensor);
            }
        }
    }
    list_free(piece->context, &reads);
}

Status extract_around(Node *centre, size_t depth, Model **part)
{
    Model *model = node_model(centre);
    TRY(analysis_update(model));
    Piece piece = {&model->context};
    node_neighbours(centre, depth, &piece.nodes);
    for (size_t i = 0; i < piece.nodes.count; i++) {
        Node *node = piece.nodes.items[i];
        map_put(piece.context, &piece.inside, node->object.id, node);
    }
    for (size_t i = 0; i < piece.nodes.count; i++) {
        find_outputs(&piece, piece.nodes.items[i]);
    }
    find_inputs(&piece);
    Status status = model_copy_part(model, &piece.boundary, part);
    list_free(piece.context, &piece.nodes);
    map_free(piece.context, &piece.inside);
    boundary_free(piece.context, &piece.boundary);
    return status;
}

#include "analysis/analysis.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/parts/extract.h"

/* What is known of a node of the main graph. */
enum {
    CHOSEN = 1 << 0,
    FOLLOWS_CHOSEN = 1 << 1,
    LEADS_TO_CHOSEN = 1 << 2,
    LIVE = 1 << 3,

    /* It depends on an input or on chance. Any other node is copied into each stage that needs it.
     */
    VARIES = 1 << 4
};

typedef struct Splitter {
    Model *model;
    uint8_t *marks; /* By the id of a node: the above. Of a tensor: the stages that read it. */
    List reads;
    Boundary boundaries[STAGE_COUNT];
} Splitter;

static uint8_t marks_of(const Splitter *splitter, const Node *node)
{
    return node ? splitter->marks[node->object.id] : 0;
}

static Stage stage_of(const Splitter *splitter, const Node *node)
{
    uint8_t marks = marks_of(splitter, node);
    if (!(marks & FOLLOWS_CHOSEN)) {
        return STAGE_BEFORE;
    }
    return marks & LEADS_TO_CHOSEN ? STAGE_MIDDLE : STAGE_AFTER;
}

static const List *reads_of(Splitter *splitter, const Node *node)
{
    splitter->reads.count = 0;
    node_collect_reads(node, &splitter->reads);
    return &splitter->reads;
}

static void mark_forward(Splitter *splitter)
{
    for (const Node *node = splitter->model->graph->first_node; node; node = node->next) {
        uint8_t *marks = &splitter->marks[node->object.id];
        *marks |= *marks & CHOSEN ? FOLLOWS_CHOSEN | LEADS_TO_CHOSEN | VARIES : 0;
        *marks |= analysis_is_impure(node) ? VARIES : 0;
        const List *reads = reads_of(splitter, node);
        for (size_t i = 0; i < reads->count; i++) {
            const Tensor *tensor = reads->items[i];
            *marks |= marks_of(splitter, tensor->producer) & (FOLLOWS_CHOSEN | VARIES);
            *marks |= tensor_is_fed(tensor) ? VARIES : 0;
        }
    }
}

static void mark_backward(Splitter *splitter)
{
    const Graph *graph = splitter->model->graph;
    for (size_t i = 0; i < graph->outputs.count; i++) {
        if (graph_output(graph, i)->producer) {
            splitter->marks[graph_output(graph, i)->producer->object.id] |= LIVE;
        }
    }
    for (const Node *node = graph->last_node; node; node = node->previous) {
        uint8_t marks = marks_of(splitter, node);
        const List *reads = reads_of(splitter, node);
        for (size_t i = 0; (marks & LIVE) && i < reads->count; i++) {
            const Tensor *tensor = reads->items[i];
            splitter->marks[tensor->object.id] |= 1 << stage_of(splitter, node);
            if (tensor->producer) {
                splitter->marks[tensor->producer->object.id] |= marks & (LIVE | LEADS_TO_CHOSEN);
            }
        }
    }
}

static void pass_to_later_stages(Splitter *splitter, Tensor *tensor, Stage maker)
{
    Context *context = &splitter->model->context;
    for (Stage reader = maker + 1; reader < STAGE_COUNT; reader++) {
        if (splitter->marks[tensor->object.id] >> reader & 1) {
            list_push(context, &splitter->boundaries[maker].outputs, tensor);
            list_push(context, &splitter->boundaries[reader].inputs, tensor);
        }
    }
}

static void find_boundaries(Splitter *splitter)
{
    const Graph *graph = splitter->model->graph;
    Stage last = STAGE_MIDDLE;
    for (const Node *node = graph->first_node; node; node = node->next) {
        uint8_t marks = marks_of(splitter, node);
        last = (marks & LIVE) && stage_of(splitter, node) == STAGE_AFTER ? STAGE_AFTER : last;
        for (size_t i = 0; (marks & VARIES) && i < node->output_count; i++) {
            if (node->outputs[i]) {
                pass_to_later_stages(splitter, node->outputs[i], stage_of(splitter, node));
            }
        }
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        Tensor *output = graph_output(graph, i);
        bool varies = marks_of(splitter, output->producer) & VARIES;
        Stage stage = varies ? stage_of(splitter, output->producer) : last;
        list_push(&splitter->model->context, &splitter->boundaries[stage].outputs, output);
    }
}

static Status choose(Splitter *splitter, const List *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        const Node *node = node_within(nodes->items[i], splitter->model->graph);
        if (!node) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "'%s' lies in a function; inline the functions first",
                        node_label(nodes->items[i]));
        }
        splitter->marks[node->object.id] = CHOSEN;
    }
    return ONNXSURG_OK;
}

static Status cut_stages(Splitter *splitter, const List *nodes, Model *stages[STAGE_COUNT])
{
    TRY(choose(splitter, nodes));
    mark_forward(splitter);
    mark_backward(splitter);
    find_boundaries(splitter);
    TRY(splitter->model->context.failure);
    if (splitter->boundaries[STAGE_MIDDLE].outputs.count == 0) {
        return FAIL(ONNXSURG_ERROR_GRAPH,
                    "no output depends on '%s', so there is nothing to cut around",
                    node_label(nodes->items[0]));
    }
    for (Stage stage = STAGE_BEFORE; stage < STAGE_COUNT; stage++) {
        Boundary *boundary = &splitter->boundaries[stage];
        boundary->open = true;
        if (boundary->outputs.count > 0) {
            TRY(model_copy_part(splitter->model, boundary, &stages[stage]));
        }
    }
    return ONNXSURG_OK;
}

Status model_split(Model *model, const List *nodes, Model *stages[STAGE_COUNT])
{
    TRY(analysis_update(model));
    Context *context = &model->context;
    Splitter splitter = {model, memory_new(context, model->objects.count, sizeof *splitter.marks)};
    Status status = splitter.marks ? cut_stages(&splitter, nodes, stages) : ONNXSURG_ERROR_MEMORY;
    for (Stage stage = STAGE_BEFORE; stage < STAGE_COUNT; stage++) {
        boundary_free(context, &splitter.boundaries[stage]);
    }
    memory_free(context, splitter.marks);
    list_free(context, &splitter.reads);
    return status;
}

/* Merges equal initializers, and moves those of subgraphs to where they can be merged. */
#include "ir/model.h"
#include "passes/housekeeping.h"

enum {
    CHUNK_BYTES = 16384
};

static bool is_free_weight(const Tensor *tensor)
{
    return tensor->is_initializer && tensor_stored_data(tensor) && tensor->first_use &&
           tensor->output_count == 0 && !tensor->annotated_name;
}

/* Nothing says that a custom op lets its body read from outside. */
static bool lies_in_custom_body(const Graph *graph)
{
    while (graph && !graph_has_custom_owner(graph)) {
        graph = graph_parent(graph);
    }
    return graph != NULL;
}

static uint64_t shape_key(Context *context, const Data *data)
{
    (void)context;
    return hash_bytes(data->dims, (size_t)data->rank * sizeof *data->dims, data->dtype);
}

static uint64_t content_key(Context *context, const Data *data)
{
    uint64_t hash = shape_key(context, data) + 1;
    uint64_t size = data->dtype == ONNXSURG_STRING ? 0 : data_file_size(data);
    char chunk[CHUNK_BYTES];
    for (uint64_t offset = 0; offset < size; offset += sizeof chunk) {
        size_t length = size - offset < sizeof chunk ? (size_t)(size - offset) : sizeof chunk;
        if (context_latch(context, data_read_packed(context, data, offset, length, chunk))) {
            break;
        }
        hash = hash_bytes(chunk, length, hash);
    }
    return hash;
}

/*
 * Ever dearer keys. A weight goes on to the next only when another has its key, so one with a
 * shape of its own is never read, and one that differs in a sample is read no further.
 */
static uint64_t (*const keys[])(Context *, const Data *) = {shape_key, data_fingerprint,
                                                            content_key};

typedef struct WeightIndex {
    Context *context;
    Map holders[COUNT_OF(
        keys)]; /* By key: the only weight that has it, or the index for several. */
} WeightIndex;

static Tensor *find_equal(WeightIndex *index, Tensor *weight, size_t level)
{
    const Data *data = weight->initializer.data;
    Map *holders = &index->holders[level];
    uint64_t key = keys[level](index->context, data);
    void *found = map_get(holders, key);
    if (found == index) {
        return find_equal(index, weight, level + 1);
    }
    Tensor *holder = found;
    if (holder && level > 0 && data_equal(index->context, holder->initializer.data, data)) {
        if (holder->graph == weight->graph ||
            (graph_encloses(holder->graph, weight->graph) && !lies_in_custom_body(weight->graph))) {
            return holder;
        }
        holder = NULL;
    }
    if (!holder || level + 1 == COUNT_OF(keys)) {
        map_put(index->context, holders, key, weight);
        return NULL;
    }
    map_put(index->context, holders, key, index);
    find_equal(index, holder, level + 1);
    return find_equal(index, weight, level + 1);
}

static void merge_within(Rewriter *rewriter, WeightIndex *index, Graph *graph)
{
    Tensor *next = NULL;
    for (Tensor *weight = graph->first_tensor; weight && !rewriter_stopped(rewriter);
         weight = next) {
        next = weight->next;
        Tensor *equal = is_free_weight(weight) ? find_equal(index, weight, 0) : NULL;
        if (equal && rewriter_record_named(rewriter, weight->name, NULL)) {
            bool alike = tensors_look_alike(weight, equal);
            while (weight->first_use) {
                use_redirect(weight->first_use, equal, alike);
            }
            if (!weight->input) {
                tensor_remove(weight);
            }
        }
    }
}

static Status duplicate_weights(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    WeightIndex index = {.context = &model->context};
    merge_within(rewriter, &index, model->graph);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (graph->owner) {
            merge_within(rewriter, &index, graph);
        }
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        map_free(&model->context, &index.holders[i]);
    }
    return ONNXSURG_OK;
}

const Rewrite pass_duplicate_weights = {
    .name = "duplicate_weights",
    .summary = "Use one initializer in place of several equal ones",
    .on_model = duplicate_weights,
    .flags = REWRITE_STRUCTURAL,
};

static Status lift_from(Rewriter *rewriter, Graph *graph)
{
    Model *model = graph->model;
    Tensor *next = NULL;
    for (Tensor *weight = graph->first_tensor; weight; weight = next) {
        next = weight->next;
        if (!is_free_weight(weight) || weight->input ||
            !rewriter_record_named(rewriter, weight->name, NULL)) {
            continue;
        }
        if (weight->next_namesake || weight->previous_namesake) {
            TRY(tensor_rename(weight, model_fresh_tensor_name(model, weight->name)));
        }
        tensor_move(weight, model->graph);
    }
    return ONNXSURG_OK;
}

static Status lift_weights(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (graph->owner && graph_root(graph) == model->graph && !lies_in_custom_body(graph)) {
            TRY(lift_from(rewriter, graph));
        }
    }
    return ONNXSURG_OK;
}

const Rewrite pass_lift_weights = {
    .name = "lift_weights",
    .summary = "Move a subgraph's initializer to the main graph",
    .on_model = lift_weights,
    .flags = REWRITE_STRUCTURAL,
};

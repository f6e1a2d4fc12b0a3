/*
 * Which nodes run on a device and which on the CPU, as onnxruntime decides it. The target's lists:
 *
 *   device          the device's kernels
 *   host_result     ops whose result is in the CPU's memory though they run on the device
 *   draws_to_cpu    those of them whose readers prefer the CPU, kernel or not
 *   host_inputs     ops that read all their inputs from there
 *   host_operands   ops that read all but the first
 */
#include "target/conditions.h"
#include "target/predicates.h"

enum {
    /* Elements of a constant that may go to the CPU with its reader. */
    SMALL_CONSTANT = 100
};

typedef struct Placement {
    bool is_folded; /* The runtime computes it once, on loading. */
    bool has_kernel;
    bool on_device;
    bool result_on_host;
    bool follows_shape; /* The result is on the host, and comes from a size found on the device. */
} Placement;

static bool is_listed(const Site *site, const char *list, const Node *node)
{
    return target_lists_op(site->target, list, node->domain, node->op);
}

static bool reads_on_host(const Site *site, const Node *node, size_t input)
{
    return is_listed(site, "host_inputs", node) ||
           (input > 0 && is_listed(site, "host_operands", node));
}

static bool is_folded(const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        if (input && !input->value.data) {
            const Tensor *result = node_output(node, 0);
            return node_is(node, "Shape") && result && result->value.data;
        }
    }
    return !node->has_subgraphs && !node_has_trait(node, OP_RANDOM | OP_QUANTIZES);
}

/* Nodes are placed in order, so a producer has its place. NULL for what no node computes. */
static const Placement *placement_of(const Site *site, const Tensor *tensor)
{
    const Placement *placement =
        tensor && tensor->producer ? map_get(site->placements, tensor->producer->object.id) : NULL;
    return placement && !placement->is_folded ? placement : NULL;
}

/* Copying sizes to the device would cost more than to compute with them where they are. */
static bool prefers_cpu(const Site *site, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        const Placement *source = placement_of(site, input);
        if (!input || input->value.dtype == ONNXSURG_FLOAT16) {
            return false;
        }
        bool is_small = input->value.data && input->value.data->count <= SMALL_CONSTANT;
        if (source ? !source->follows_shape || reads_on_host(site, node, i)
                   : !is_small && !tensor_is_fed(input)) {
            return false;
        }
    }
    return true;
}

static Placement place(const Site *site, const Node *node)
{
    Placement placement = {.is_folded = is_folded(node)};
    /* A call is inlined before nodes are placed. */
    int64_t opset = graph_opset(node->graph, node->domain);
    placement.has_kernel = node_callee(node) || target_has_plugin(site->target, node->op) ||
                           target_has_kernel(site->target, "device", node, opset > 0 ? opset : 1);
    bool reads_sizes = false;
    for (size_t i = 0; i < node->input_count; i++) {
        const Placement *source = placement_of(site, node_input(node, i));
        reads_sizes |= source && source->follows_shape;
    }
    placement.on_device = placement.has_kernel && !(reads_sizes && prefers_cpu(site, node));
    placement.result_on_host = !placement.on_device || is_listed(site, "host_result", node);
    placement.follows_shape =
        placement.on_device ? is_listed(site, "draws_to_cpu", node) : reads_sizes;

    Placement *kept = map_get(site->placements, node->object.id);
    kept = kept ? kept : arena_new(site->arena, 1, sizeof *kept);
    if (kept && map_put(&site->model->context, site->placements, node->object.id, kept)) {
        *kept = placement;
    }
    return placement;
}

/* The first input that has to come back from the device, or NULL. */
static const Tensor *downloaded_input(const Site *site, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Placement *source = placement_of(site, node_input(node, i));
        if (source && !source->result_on_host) {
            return node_input(node, i);
        }
    }
    return NULL;
}

/* Sizes and indices that never were on the device lose nothing by staying away from it. */
static bool is_host_arithmetic(const Site *site, const Placement *placement)
{
    const Tensor *result = node_output(site->node, 0);
    bool gives_floats = result && dtype_is_float(result->value.dtype);
    return placement->has_kernel || (!gives_floats && !downloaded_input(site, site->node));
}

static bool leaves_device(Site *site, const Condition *condition)
{
    (void)condition;
    Placement placement = place(site, site->node);
    if (placement.on_device || placement.is_folded || is_host_arithmetic(site, &placement)) {
        return false;
    }
    const Tensor *input = downloaded_input(site, site->node);
    return input ? site_blame(site, "%s, which is %s, is copied back for it", input->name,
                              dtype_name(input->value.dtype))
                 : site_blame(site, "its result is made on the CPU");
}

static bool stays_on_host(Site *site, const Condition *condition)
{
    (void)condition;
    Placement placement = place(site, site->node);
    return !placement.on_device && !placement.is_folded && is_host_arithmetic(site, &placement) &&
           site_blame(site, "its inputs are on the CPU already");
}

/* A tensor is copied once, however many nodes on the other side read it. */
static bool is_copied(const Site *site, const Tensor *tensor)
{
    bool host_reads = false;
    bool device_reads = false;
    for (const Use *use = tensor->first_use; use; use = use->next) {
        const Placement *reader =
            use->node ? map_get(site->placements, use->node->object.id) : NULL;
        if (reader && !reader->is_folded) {
            bool on_host = !reader->on_device || reads_on_host(site, use->node, use->index);
            host_reads |= on_host;
            device_reads |= !on_host;
        }
    }
    const Placement *source = placement_of(site, tensor);
    if (!source) {
        return tensor_is_fed(tensor) && host_reads && device_reads;
    }
    return source->result_on_host ? device_reads : host_reads;
}

static bool copies_needed(Site *site, const Condition *condition)
{
    (void)condition;
    Model *model = site->model;
    if (context_latch(&model->context, analysis_update(model)) != ONNXSURG_OK) {
        return false;
    }
    size_t on_cpu = 0;
    for (const Node *node = model_first_node(model); node; node = model_next_node(node)) {
        Placement placement = place(site, node);
        on_cpu += !placement.on_device && !placement.is_folded;
    }
    size_t copies = 0;
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            copies += is_copied(site, tensor);
        }
    }
    return copies > 0 &&
           site_blame(site, "%zu %s in each run, for %zu node%s on the CPU", copies,
                      copies == 1 ? "copy" : "copies", on_cpu, on_cpu == 1 ? "" : "s");
}

const Predicate PLACEMENT_PREDICATES[] = {
    {"copies_needed", copies_needed, SCOPE_MODEL},
    {"leaves_device", leaves_device},
    {"stays_on_host", stays_on_host},
    {NULL},
};

/* Compares paired nodes, and the weights that they read in the same place. */
#include <math.h>

#include "base/map.h"
#include "io/text/text_form.h"
#include "ir/attribute.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "passes/inspect/counts.h"
#include "passes/inspect/diff.h"
#include "tensor/cast.h"
#include "tensor/view.h"

enum {
    SHOWN_ELEMENTS = 8
};

typedef struct Comparison {
    const Pairing *pairing;
    Differences *differences;
    Context *context;
    double tolerance;
    Map compared; /* Weights by their address, and pairs of them by a hash of that. */
    Text before;
    Text after;
    Text detail;
} Comparison;

typedef struct Deviation {
    double tolerance;
    size_t count;
    double largest;
} Deviation;

static void add(Comparison *comparison, onnxsurg_difference_kind kind, const char *name)
{
    onnxsurg_difference difference = {
        kind,
        name,
        comparison->before.size > 0 ? text_string(&comparison->before) : NULL,
        comparison->after.size > 0 ? text_string(&comparison->after) : NULL,
        text_string(&comparison->detail),
    };
    differences_add(comparison->differences, difference);
    text_clear(&comparison->before);
    text_clear(&comparison->after);
    text_clear(&comparison->detail);
}

static void measure(Context *context, const Data *a, const Data *b, Deviation *deviation)
{
    Data *left = data_for_one_use(context, a);
    Data *right = data_for_one_use(context, b);
    View x;
    View y;
    bool readable = left && right && view_of(context, left, &x) && view_of(context, right, &y);
    for (size_t i = 0; readable && i < a->count; i++) {
        double p = view_real(&x, i);
        double q = view_real(&y, i);
        double distance = isnan(p) != isnan(q) ? INFINITY : fabs(p - q);
        if (distance > deviation->tolerance) {
            deviation->count++;
            deviation->largest = fmax(deviation->largest, distance);
        }
    }
    data_release(left);
    data_release(right);
}

static void compare_weights(Comparison *comparison, const Tensor *a, const Tensor *b)
{
    uint64_t pair = hash_combine(pointer_key(a), pointer_key(b));
    if (map_get(&comparison->compared, pair)) {
        return;
    }
    map_put(comparison->context, &comparison->compared, pair, comparison);
    map_put(comparison->context, &comparison->compared, pointer_key(a), comparison);
    map_put(comparison->context, &comparison->compared, pointer_key(b), comparison);

    const Data *x = tensor_weight(a);
    const Data *y = tensor_weight(b);
    if (data_same_shape(x, y) && dtype_is_real(x->dtype) && dtype_is_real(y->dtype)) {
        Deviation deviation = {dtype_is_float(x->dtype) ? comparison->tolerance : 0};
        measure(comparison->context, x, y, &deviation);
        if (deviation.count == 0 && deviation.tolerance > 0 && x->dtype == y->dtype) {
            return;
        }
        if (deviation.count > 0) {
            text_format(&comparison->detail, "%zu of %zu elements differ, by up to %.3g",
                        deviation.count, x->count, deviation.largest);
        }
    }
    display_data(x, NULL, SHOWN_ELEMENTS, &comparison->before);
    display_data(y, NULL, SHOWN_ELEMENTS, &comparison->after);
    add(comparison, ONNXSURG_DIFFERENCE_WEIGHT, a->name);
}

/* False when they play different parts. Two weights that differ are a difference of their own. */
static bool compare_operands(Comparison *comparison, const Tensor *a, const Tensor *b)
{
    if (!a || !b || !tensor_weight(a) || !tensor_weight(b)) {
        return tensors_correspond(comparison->pairing, a, b);
    }
    const Pairing *pairing = comparison->pairing;
    if (pairing->first.hashes.deep[a->object.id] != pairing->second.hashes.deep[b->object.id]) {
        compare_weights(comparison, a, b);
    }
    return true;
}

static bool compare_results(Comparison *comparison, const Graph *a, const Graph *b)
{
    bool same = true;
    for (size_t i = 0; a && b && i < a->outputs.count && i < b->outputs.count; i++) {
        same &= compare_operands(comparison, graph_output(a, i), graph_output(b, i));
    }
    return same;
}

static void add_node(Comparison *comparison, const Node *a, const Node *b)
{
    if (a) {
        display_node(a, SHOWN_ELEMENTS, NULL, &comparison->before);
    }
    if (b) {
        display_node(b, SHOWN_ELEMENTS, NULL, &comparison->after);
    }
    add(comparison, ONNXSURG_DIFFERENCE_NODE, node_label(a ? a : b));
}

static void add_detail(Text *detail, bool differs, const char *what)
{
    if (differs) {
        text_format(detail, "%s%s", detail->size > 0 ? ", " : "other ", what);
    }
}

static void compare_nodes(Comparison *comparison, const Node *a, const Node *b)
{
    bool same_inputs = true;
    bool same_outputs = true;
    bool same_results = true;
    for (size_t i = 0; i < a->input_count || i < b->input_count; i++) {
        same_inputs &= compare_operands(comparison, node_input(a, i), node_input(b, i));
    }
    for (size_t i = 0; i < a->output_count || i < b->output_count; i++) {
        same_outputs &= !node_output(a, i) == !node_output(b, i);
    }
    for (size_t i = 0; a->has_subgraphs && i < a->attribute_count; i++) {
        Name name = a->attributes[i].name;
        same_results &= compare_results(comparison, node_graph(a, name), node_graph(b, name));
    }
    Context *context = comparison->context;
    add_detail(&comparison->detail, hash_attributes(context, a) != hash_attributes(context, b),
               "attributes");
    add_detail(&comparison->detail, !same_inputs, "inputs");
    add_detail(&comparison->detail, !same_outputs, "outputs");
    add_detail(&comparison->detail, !same_results, "results of its subgraphs");
    if (comparison->detail.size > 0) {
        add_node(comparison, a, b);
    }
}

static void describe_source(const Tensor *tensor, Text *text)
{
    if (tensor->producer) {
        text_format(text, "output %zu of %s (%s)", tensor->output_index,
                    node_label(tensor->producer), tensor->producer->op);
    } else {
        text_add(text, tensor->is_initializer ? "a constant" : "an input");
    }
}

static void compare_model_outputs(Comparison *comparison)
{
    const Model *first = comparison->pairing->first.hashes.model;
    const Model *second = comparison->pairing->second.hashes.model;
    for (size_t i = 0; i < first->graph->outputs.count; i++) {
        const Tensor *a = graph_output(first->graph, i);
        const Tensor *b = partner_output(comparison->pairing, i);
        if (b && !compare_operands(comparison, a, b)) {
            describe_source(a, &comparison->before);
            describe_source(b, &comparison->after);
            text_add(&comparison->detail, "made elsewhere");
            add(comparison, ONNXSURG_DIFFERENCE_OUTPUT, a->name);
        }
    }

    Map bodies = {0};
    for (size_t i = 0; i < second->functions.count; i++) {
        Graph *body = ((Function *)second->functions.items[i])->body;
        map_put(comparison->context, &bodies,
                comparison->pairing->second.hashes.deep[body->object.id], body);
    }
    for (size_t i = 0; i < first->functions.count; i++) {
        const Function *function = first->functions.items[i];
        uint64_t place = comparison->pairing->first.hashes.deep[function->body->object.id];
        if (!compare_results(comparison, function->body, map_get(&bodies, place))) {
            text_add(&comparison->before, "its results");
            text_add(&comparison->after, "results made elsewhere");
            add(comparison, ONNXSURG_DIFFERENCE_MODEL, function->name);
        }
    }
    map_free(comparison->context, &bodies);
}

/* The weights of one side that were not compared, and whose like the other side lacks. */
static void add_unmatched_weights(Comparison *comparison, const Side *side, const Side *other,
                                  Text *text)
{
    List weights = {0};
    Map present = {0};
    list_weights(other->hashes.model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        Tensor *weight = weights.items[i];
        map_put(comparison->context, &present, other->hashes.deep[weight->object.id], weight);
    }
    list_free(&other->hashes.model->context, &weights);
    list_weights(side->hashes.model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        const Tensor *weight = weights.items[i];
        if (!map_get(&present, side->hashes.deep[weight->object.id]) &&
            !map_get(&comparison->compared, pointer_key(weight))) {
            display_data(tensor_weight(weight), NULL, SHOWN_ELEMENTS, text);
            add(comparison, ONNXSURG_DIFFERENCE_WEIGHT, weight->name);
        }
    }
    list_free(&side->hashes.model->context, &weights);
    map_free(comparison->context, &present);
}

void diff_graphs(const Pairing *pairing, double tolerance, Differences *differences)
{
    const Side *first = &pairing->first;
    const Side *second = &pairing->second;
    Comparison comparison = {pairing, differences, &differences->context, tolerance};
    text_init(&comparison.before, comparison.context);
    text_init(&comparison.after, comparison.context);
    text_init(&comparison.detail, comparison.context);
    compare_model_outputs(&comparison);
    for (size_t i = 0; i < first->nodes.count; i++) {
        const Node *node = first->nodes.items[i];
        if (partner_of(first, node)) {
            compare_nodes(&comparison, node, partner_of(first, node));
        } else {
            add_node(&comparison, node, NULL);
        }
    }
    for (size_t i = 0; i < second->nodes.count; i++) {
        if (!partner_of(second, second->nodes.items[i])) {
            add_node(&comparison, NULL, second->nodes.items[i]);
        }
    }
    add_unmatched_weights(&comparison, first, second, &comparison.before);
    add_unmatched_weights(&comparison, second, first, &comparison.after);
    map_free(comparison.context, &comparison.compared);
    text_free(&comparison.before);
    text_free(&comparison.after);
    text_free(&comparison.detail);
}

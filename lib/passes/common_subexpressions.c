/* Merges nodes that apply the same op to the same inputs. */
#include "passes/housekeeping.h"
#include "rewrite/queries.h"

enum {
    FEW_READERS = 8,
    FEW_ELEMENTS = 8
};

static bool is_default(const Node *node, const Attribute *attribute)
{
    const Schema *schema = node_schema(node);
    return schema && attribute_is_default(attribute, schema_attribute(schema, attribute->name));
}

static uint64_t attribute_key(Context *context, const Attribute *attribute)
{
    uint64_t hash = name_id(attribute->name);
    switch (attribute->kind) {
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        return hash_bytes(attribute->ints, attribute->count * sizeof(int64_t), hash);
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        return hash_bytes(attribute->floats, attribute->count * sizeof(float), hash);
    default:
        break;
    }
    if (attribute->kind == ATTRIBUTE_STRING && attribute->count == 1) {
        return hash_bytes(attribute->strings[0].data, attribute->strings[0].size, hash);
    }
    if (attribute->kind == ATTRIBUTE_TENSOR && attribute->count == 1 &&
        attribute->tensors[0].data) {
        return hash_combine(hash, data_fingerprint(context, attribute->tensors[0].data));
    }
    return hash;
}

static uint64_t id_of(const Tensor *tensor)
{
    return tensor ? (uint64_t)tensor->object.id + 1 : 0;
}

/* The inputs of a commutative op count in the order of their ids. */
static const Tensor *ordered_input(const Node *node, size_t index)
{
    if (node->input_count == 2 && id_of(node_input(node, 0)) > id_of(node_input(node, 1)) &&
        node_commutes(node)) {
        index = 1 - index;
    }
    return node_input(node, index);
}

static uint64_t node_key(const Node *node)
{
    uint64_t hash = name_id(node->op);
    for (size_t i = 0; i < node->input_count; i++) {
        hash = hash_combine(hash, id_of(ordered_input(node, i)));
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        if (!is_default(node, &node->attributes[i])) {
            hash += attribute_key(&node_model(node)->context, &node->attributes[i]);
        }
    }
    return hash + node->output_count;
}

static bool has_attributes_of(const Node *node, const Node *other)
{
    for (size_t i = 0; i < other->attribute_count; i++) {
        const Attribute *attribute = &other->attributes[i];
        const Attribute *own = node_attribute(node, attribute->name);
        if (own ? !attributes_equal(&node_model(node)->context, own, attribute)
                : !is_default(other, attribute)) {
            return false;
        }
    }
    return true;
}

/* Equal constants are one tensor only after duplicate_weights. */
static bool same_input(const Tensor *a, const Tensor *b)
{
    const Data *first = a != b && a && b ? a->value.data : NULL;
    return a == b || (first && b->value.data && first->count <= FEW_ELEMENTS &&
                      data_equal(&a->graph->model->context, first, b->value.data));
}

static bool stands_for(const Node *earlier, const Node *node)
{
    if (earlier->object.removed || earlier->op != node->op || earlier->domain != node->domain ||
        earlier->overload != node->overload || earlier->input_count != node->input_count ||
        earlier->output_count != node->output_count ||
        !graph_encloses(earlier->graph, node->graph)) {
        return false;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (!same_input(ordered_input(earlier, i), ordered_input(node, i))) {
            return false;
        }
    }
    for (size_t i = 0; i < node->output_count; i++) {
        if (!earlier->outputs[i] != !node->outputs[i]) {
            return false;
        }
    }
    return has_attributes_of(earlier, node) && has_attributes_of(node, earlier) &&
           !analysis_is_impure(node);
}

/* An Identity that is left gives an output its name. */
static bool may_merge(const Node *node)
{
    return !node->has_subgraphs && !node_is(node, "Identity") && !node_has_references(node);
}

static void merge(Edit *edit, const Node *earlier, Node *node)
{
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            edit_replace(edit, node->outputs[i], earlier->outputs[i]);
        }
    }
}

static bool merge_now(Rewriter *rewriter, const Node *earlier, Node *node)
{
    Edit *edit = rewriter_begin(rewriter, node);
    merge(edit, earlier, node);
    return edit_commit(edit);
}

static Status common_subexpressions(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    Map seen = {0};
    map_reserve(&model->context, &seen, model->graph->node_count);
    Node *next = NULL;
    for (Node *node = model_first_node(model); node && !rewriter_stopped(rewriter); node = next) {
        /* A merge removes only this node and what comes before it. */
        next = model_next_node(node);
        if (!may_merge(node)) {
            continue;
        }
        uint64_t key = node_key(node);
        const Node *earlier = map_get(&seen, key);
        if (!earlier || !stands_for(earlier, node) || !merge_now(rewriter, earlier, node)) {
            map_put(&model->context, &seen, key, node);
        }
    }
    map_free(&model->context, &seen);
    return ONNXSURG_OK;
}

/* Without this, merges and rewrites that lead to each other would take a round for each step. */
static void merge_with_sibling(Edit *edit, Node *node)
{
    const Tensor *input = node_input(node, 0);
    if (!input || input->use_count < 2 || input->use_count > FEW_READERS) {
        return;
    }
    for (const Use *use = input->first_use; use; use = use->next) {
        const Node *sibling = use->node;
        if (sibling && sibling->op == node->op && sibling->graph == node->graph &&
            sibling->position < node->position && may_merge(node) && may_merge(sibling) &&
            stands_for(sibling, node)) {
            merge(edit, sibling, node);
            return;
        }
    }
}

static const char name[] = "common_subexpressions";
static const char summary[] = "Use one node in place of several that compute the same";

const Rewrite pass_common_subexpressions = {name, summary, .on_model = common_subexpressions};
const Rewrite rewrite_common_siblings = {name, summary, .at_node = merge_with_sibling};

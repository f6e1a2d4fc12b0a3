/* Merges nodes that apply the same op to the same inputs. */
#include "passes/housekeeping.h"
#include "rewrite/queries.h"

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
    if (attribute->kind == ATTRIBUTE_TENSOR && attribute->count == 1 && attribute->tensors[0].data) {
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

static bool stands_for(const Node *earlier, const Node *node)
{
    if (earlier->object.removed || earlier->op != node->op || earlier->domain != node->domain ||
        earlier->overload != node->overload || earlier->input_count != node->input_count ||
        earlier->output_count != node->output_count ||
        !graph_encloses(earlier->graph, node->graph)) {
        return false;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        if (ordered_input(earlier, i) != ordered_input(node, i)) {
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

static bool merge(Rewriter *rewriter, const Node *earlier, Node *node)
{
    Edit *edit = rewriter_begin(rewriter, node);
    for (size_t i = 0; i < node->output_count; i++) {
        if (node->outputs[i]) {
            edit_replace(edit, node->outputs[i], earlier->outputs[i]);
        }
    }
    return edit_commit(edit);
}

static Status common_subexpressions(Rewriter *rewriter)
{
    Model *model = rewriter_model(rewriter);
    Map seen = {0};
    Node *next = NULL;
    for (Node *node = model_first_node(model); node && !rewriter_stopped(rewriter); node = next) {
        /* A merge removes this node alone: its inputs keep their other reader. */
        next = model_next_node(node);
        if (!may_merge(node)) {
            continue;
        }
        uint64_t key = node_key(node);
        const Node *earlier = map_get(&seen, key);
        if (!earlier || !stands_for(earlier, node) || !merge(rewriter, earlier, node)) {
            map_put(&model->context, &seen, key, node);
        }
    }
    map_free(&model->context, &seen);
    return ONNXSURG_OK;
}

const Rewrite pass_common_subexpressions = {
    .name = "common_subexpressions",
    .summary = "Use one node in place of several that compute the same",
    .on_model = common_subexpressions,
};

/* Matches as a host sees them: copies of the bindings, with handles in place of pointers. */
#include "api/call.h"
#include "api/rules.h"

typedef struct Item {
    Datum value; /* Only a number or a string may be read. */
    onnxsurg_tensor tensor;
    onnxsurg_node producer;
} Item;

typedef struct Named {
    const char *name;
    Item *items;
    size_t count;
} Named;

struct onnxsurg_match {
    onnxsurg_graph graph;
    onnxsurg_node root;
    Named *names;
    size_t name_count;
    Edit *edit; /* Set while a replacement is being built. */
    onnxsurg_node *nodes;
    size_t node_count;
};

struct onnxsurg_matches {
    Context context;
    RewriteSet set; /* Its arena holds the pattern and the matches. */
    List matches;
};

static Item snapshot_item(Datum value, Arena *arena)
{
    Item item = {.value = value};
    if (value.kind == DATUM_TENSOR) {
        item.tensor = tensor_handle(value.tensor);
        item.producer = node_handle(value.tensor->producer);
    } else if (value.kind == DATUM_STRING) {
        item.value.string = arena_string(arena, value.string, value.count);
    }
    return item;
}

static void snapshot_value(Named *named, Datum value, Arena *arena)
{
    bool is_list = value.kind == DATUM_LIST;
    named->count = is_list ? value.count : value.kind != DATUM_NONE;
    named->items = arena_new(arena, named->count, sizeof *named->items);
    for (size_t i = 0; named->items && i < named->count; i++) {
        named->items[i] = snapshot_item(is_list ? value.items[i] : value, arena);
    }
}

onnxsurg_match *match_snapshot(Attempt *attempt, Arena *arena, Edit *edit)
{
    const Rule *rule = attempt->rule;
    onnxsurg_match *match = arena_new(arena, 1, sizeof *match);
    Named *names = arena_new(arena, rule->variable_count, sizeof *names);
    if (!match || !names) {
        return NULL;
    }
    const Node *root = attempt->nodes[0];
    *match = (onnxsurg_match){graph_handle(root->graph), node_handle(root), names, 0, edit};
    match->nodes = arena_new(arena, attempt->node_count, sizeof *match->nodes);
    for (size_t i = 0; match->nodes && i < attempt->node_count; i++) {
        if (attempt->nodes[i]) {
            match->nodes[match->node_count++] = node_handle(attempt->nodes[i]);
        }
    }
    for (size_t slot = 0; slot < rule->variable_count; slot++) {
        if (rule->variables[slot].name && attempt->slots[slot].kind != DATUM_UNBOUND) {
            names[match->name_count].name = rule->variables[slot].name;
            snapshot_value(&names[match->name_count++], attempt->slots[slot], arena);
        }
    }
    return arena->context->failure ? NULL : match;
}

static void collect(Attempt *attempt)
{
    onnxsurg_matches *matches = (onnxsurg_matches *)attempt->rule->replace_data;
    onnxsurg_match *match = match_snapshot(attempt, &matches->set.arena, NULL);
    if (!match || !list_push(&matches->context, &matches->matches, match)) {
        context_out_of_memory(&edit_model(attempt->edit)->context);
    }
}

static Status find_matches(Model *model, const char *pattern, onnxsurg_matches *matches)
{
    Rule *rule = NULL;
    TRY(rule_parse_pattern(&matches->set, "pattern", pattern, &rule));
    rule->rewrite.name = "pattern";
    rule->replace = collect;
    rule->replace_data = matches;
    TRY(rewrite_set_add(&matches->set, &rule->rewrite, 1));
    return run_rewrites(model, &matches->set, &(onnxsurg_rewrite_options){.dry_run = true}, NULL);
}

onnxsurg_status onnxsurg_matches_find(onnxsurg_model *model, const char *pattern,
                                      onnxsurg_matches **matches)
{
    REQUIRE(model);
    REQUIRE(pattern);
    REQUIRE(matches);
    onnxsurg_matches *found = memory_new(&model->context, 1, sizeof *found);
    if (!found) {
        return finish_failed(model);
    }
    context_init(&found->context, &model->context.allocator);
    rewrite_set_init(&found->set, &found->context);
    Status status = finish(model, find_matches(model, pattern, found));
    if (status != ONNXSURG_OK) {
        onnxsurg_matches_free(found);
        return status;
    }
    *matches = found;
    return ONNXSURG_OK;
}

void onnxsurg_matches_free(onnxsurg_matches *matches)
{
    if (matches) {
        Context context = matches->context;
        rewrite_set_free(&matches->set);
        list_free(&context, &matches->matches);
        memory_free(&context, matches);
    }
}

size_t onnxsurg_matches_count(const onnxsurg_matches *matches)
{
    return matches ? matches->matches.count : 0;
}

const onnxsurg_match *onnxsurg_matches_at(const onnxsurg_matches *matches, size_t index)
{
    return index < onnxsurg_matches_count(matches) ? matches->matches.items[index] : NULL;
}

onnxsurg_graph onnxsurg_match_graph(const onnxsurg_match *match)
{
    return match ? match->graph : (onnxsurg_graph){0};
}

const char *onnxsurg_match_name(const onnxsurg_match *match, size_t index)
{
    return match && index < match->name_count ? match->names[index].name : NULL;
}

static Status find_named(const onnxsurg_match *match, const char *name, const Named **named)
{
    REQUIRE(match);
    REQUIRE(name);
    for (size_t i = 0; i < match->name_count; i++) {
        if (strcmp(match->names[i].name, name) == 0) {
            *named = &match->names[i];
            return ONNXSURG_OK;
        }
    }
    return FAIL(ONNXSURG_ERROR_NOT_FOUND, "the pattern has no name %s", name);
}

static Status find_item(const onnxsurg_match *match, const char *name, size_t index,
                        const Item **item)
{
    const Named *named = NULL;
    TRY(find_named(match, name, &named));
    TRY(check_index(index, named->count, "item"));
    *item = &named->items[index];
    return ONNXSURG_OK;
}

static Status require_kind(bool fits, const char *name, const char *kind)
{
    return fits ? ONNXSURG_OK : FAIL(ONNXSURG_ERROR_ARGUMENT, "%s is not %s here", name, kind);
}

onnxsurg_status onnxsurg_match_node(const onnxsurg_match *match, const char *name,
                                    onnxsurg_node *node)
{
    const Item *item = NULL;
    REQUIRE(match);
    REQUIRE(node);
    if (name) {
        TRY(find_item(match, name, 0, &item));
        TRY(require_kind(item->producer.id != 0, name, "the output of a node"));
    }
    *node = item ? item->producer : match->root;
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_nodes(const onnxsurg_match *match, const onnxsurg_node **nodes,
                                     size_t *count)
{
    REQUIRE(match);
    REQUIRE(nodes);
    REQUIRE(count);
    *nodes = match->nodes;
    *count = match->node_count;
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_item_count(const onnxsurg_match *match, const char *name,
                                          size_t *count)
{
    const Named *named = NULL;
    REQUIRE(count);
    TRY(find_named(match, name, &named));
    *count = named->count;
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_tensor(const onnxsurg_match *match, const char *name, size_t index,
                                      onnxsurg_tensor *tensor)
{
    const Item *item = NULL;
    REQUIRE(tensor);
    TRY(find_item(match, name, index, &item));
    TRY(require_kind(item->value.kind == DATUM_TENSOR, name, "a tensor"));
    *tensor = item->tensor;
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_int(const onnxsurg_match *match, const char *name, size_t index,
                                   int64_t *value)
{
    const Item *item = NULL;
    REQUIRE(value);
    TRY(find_item(match, name, index, &item));
    TRY(require_kind(item->value.kind == DATUM_INT, name, "an integer"));
    *value = item->value.integer;
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_real(const onnxsurg_match *match, const char *name, size_t index,
                                    double *value)
{
    const Item *item = NULL;
    REQUIRE(value);
    TRY(find_item(match, name, index, &item));
    TRY(require_kind(item->value.kind == DATUM_INT || item->value.kind == DATUM_REAL, name,
                     "a number"));
    *value = item->value.kind == DATUM_INT ? (double)item->value.integer : item->value.real;
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_string(const onnxsurg_match *match, const char *name, size_t index,
                                      onnxsurg_bytes *value)
{
    const Item *item = NULL;
    REQUIRE(value);
    TRY(find_item(match, name, index, &item));
    TRY(require_kind(item->value.kind == DATUM_STRING, name, "a string"));
    *value = (Bytes){item->value.string, item->value.count};
    return ONNXSURG_OK;
}

onnxsurg_status onnxsurg_match_replace(onnxsurg_match *match, onnxsurg_tensor original,
                                       onnxsurg_tensor replacement)
{
    Tensor *from = NULL;
    Tensor *to = NULL;
    REQUIRE(match);
    if (!match->edit) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "only a rule's callback can replace its match");
    }
    Model *model = edit_model(match->edit);
    TRY(resolve_tensor(model, original, &from));
    TRY(resolve_tensor(model, replacement, &to));
    if (!from->producer || graph_handle(from->graph).id != match->graph.id) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "%s is not a node's output in the graph of the match",
                    from->name);
    }
    edit_replace(match->edit, from, to);
    return finish(model, ONNXSURG_OK);
}

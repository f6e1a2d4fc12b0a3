#include "passes/opset/versions.h"

#include <inttypes.h>

#include "analysis/analysis.h"
#include "analysis/ranges.h"
#include "ir/node.h"

void draft_init(Draft *draft, Context *context)
{
    *draft = (Draft){.context = context, .range_of = tensor_range};
    arena_init(&draft->arena, context);
}

static void release_data(Draft *draft)
{
    for (Data *data; (data = list_pop(&draft->made));) {
        data_release(data);
    }
}

void draft_free(Draft *draft)
{
    release_data(draft);
    list_free(draft->context, &draft->made);
    arena_free(&draft->arena);
}

static bool start(Draft *draft, const Node *node)
{
    release_data(draft);
    arena_rewind(&draft->arena, (ArenaMark){0});
    draft->node = node;
    draft->sym = analysis_sym(node_model(node));
    draft->op = node->op;
    draft->input_count = node->input_count;
    draft->attribute_count = node->attribute_count;
    draft->output_count = node->output_count;
    draft->inputs =
        arena_new(&draft->arena, node->input_count + DRAFT_SPARE_OPERANDS, sizeof(DraftInput));
    draft->attributes =
        arena_new(&draft->arena, node->attribute_count + DRAFT_SPARE_OPERANDS, sizeof(Attribute));
    if (!draft->inputs || !draft->attributes) {
        return false;
    }
    for (size_t i = 0; i < node->input_count; i++) {
        draft->inputs[i].tensor = node_input(node, i);
    }
    for (size_t i = 0; i < node->attribute_count; i++) {
        draft->attributes[i] = node->attributes[i];
    }
    return true;
}

/* Crosses the boundary between opsets `version - 1` and `version`. */
static void cross(Draft *draft, int version, bool upward, int64_t goal)
{
    bool decided = version >= OLDEST_REVIEWED_OPSET && version <= NEWEST_REVIEWED_OPSET;
    OpChange change = op_change(draft->op, version);
    void (*step)(Draft *) = upward ? change.up : change.down;
    if (step) {
        step(draft);
    }
    const Schema *to = schema_find("", draft->op, upward ? version : version - 1);
    if (!to) {
        draft_block(draft, NULL, "opset %" PRId64 " has no %s", goal, draft->node->op);
    } else if (!decided) {
        draft_block(draft, "", "the change in version %d of %s is not covered", version, draft->op);
    } else if (!draft->obstacle) {
        draft_fit(draft, to);
        draft->schema = to;
    }
}

static const Schema *next_version(const Schema *schema)
{
    size_t count = 0;
    const Schema *versions = schema_versions("", schema->name, &count);
    return schema + 1 < versions + count ? schema + 1 : NULL;
}

bool draft_node(Draft *draft, const Node *node, int64_t goal)
{
    size_t count = 0;
    const Schema *first = schema_versions("", node->op, &count);
    draft->changed = false;
    draft->obstacle = NULL;
    draft->schema = node_schema(node) ? node_schema(node) : first;
    const Schema *target = schema_find("", node->op, goal);
    if (count == 0 || (target == draft->schema && !target->deprecated)) {
        return true;
    }
    if (!start(draft, node)) {
        return false;
    }
    if (draft->schema->deprecated && draft->schema != first &&
        draft->schema->since_version <= goal) {
        draft->schema--; /* Exporters wrote Upsample and Scatter past their last opset. */
    }
    if (!target && !op_change(draft->op, first->since_version).down) {
        draft_block(draft, NULL, "opset %" PRId64 " has no %s", goal, draft->op);
    }
    while (!draft->obstacle && draft->schema->since_version > goal) {
        cross(draft, draft->schema->since_version, false, goal);
    }
    for (const Schema *next;
         !draft->obstacle && (next = next_version(draft->schema)) && next->since_version <= goal;) {
        cross(draft, next->since_version, true, goal);
    }
    if (!draft->obstacle && draft->schema->deprecated) {
        draft_block(draft, NULL, "%s is deprecated in opset %" PRId64, draft->op, goal);
    }
    if (!draft->obstacle) {
        draft_check_types(draft);
    }
    return draft->context->failure == ONNXSURG_OK;
}

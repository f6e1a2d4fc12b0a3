/* The steps between versions that ops of several families take. */
#include "base/checked.h"
#include "ops/draft.h"
#include "tensor/view.h"

void draft_to_numpy_broadcast(Draft *draft)
{
    int rank = value_rank(draft_value(draft, 0));
    int other = value_rank(draft_value(draft, 1));
    if (draft_int(draft, "broadcast", 0) != 0 && draft_attribute(draft, "axis") && other != 0) {
        int axis = 0;
        if (other < 0 || !normalize_axis(draft_int(draft, "axis", 0), rank, &axis) ||
            axis + other != rank) {
            draft_block(draft, "align_broadcast",
                        "it broadcasts from an axis, which opset 7 cannot");
        }
    }
    draft_drop(draft, "axis");
    draft_drop(draft, "broadcast");
}

void draft_drop_mode_hints(Draft *draft)
{
    draft_drop(draft, "is_test");
    draft_drop(draft, "output_sequence");
}

bool draft_lies_within(Draft *draft, size_t input, double least, double most)
{
    const Data *data = draft_data(draft, input);
    View view;
    bool within = data && data->dtype != ONNXSURG_STRING && view_of(draft->context, data, &view);
    for (size_t i = 0; within && i < view.count; i++) {
        within = view_real(&view, i) >= least && view_real(&view, i) <= most;
    }
    return within;
}

void draft_rename_op(Draft *draft, const char *op)
{
    draft->op = op;
    draft->changed = true;
}

void draft_count_axes_from_front(Draft *draft)
{
    const char *name = schema_attribute(draft->schema, "axes") ? "axes" : "axis";
    const Attribute *given = draft_attribute(draft, name);
    if (!given || (given->kind != ATTRIBUTE_INT && given->kind != ATTRIBUTE_INTS)) {
        return;
    }
    int64_t rank = value_rank(draft_value(draft, 0));
    if (rank >= 0 && (strcmp(draft->op, "Unsqueeze") == 0 || strcmp(draft->op, "OneHot") == 0)) {
        rank += (int64_t)given->count;
    }
    int64_t *axes = arena_copy(&draft->arena, given->ints, given->count, sizeof *axes);
    for (size_t i = 0; axes && i < given->count; i++) {
        if (axes[i] < 0 && rank < 0) {
            draft_block(draft, "",
                        "a negative axis needs opset 11, and the rank of its input is unknown");
        } else if (axes[i] < 0) {
            axes[i] += rank;
            draft_set(draft, (Attribute){name, given->kind, given->count, .ints = axes});
        }
    }
}

void draft_omit_empty_list(Draft *draft, size_t input)
{
    const Data *data = draft_data(draft, input);
    if (data ? data->count == 0 : value_static_dim(draft_value(draft, input), 0) == 0) {
        draft_set_input(draft, input, (DraftInput){0});
    }
}

void draft_omit_empty_second_input(Draft *draft)
{
    draft_omit_empty_list(draft, 1);
}

void draft_drop_empty_attribute(Draft *draft)
{
    const char *name = strcmp(draft->op, "Split") == 0 ? "split" : "axes";
    const Attribute *list = draft_attribute(draft, name);
    if (list && list->count == 0) {
        draft_drop(draft, name);
    }
}

void draft_block_value(Draft *draft, const char *name, const char *value, const char *remedies)
{
    if (draft_string_is(draft, name, "", value)) {
        draft_block(draft, remedies, "its %s, %s, needs opset %d", name, value,
                    draft->schema->since_version);
    }
}

void draft_drop_saturate(Draft *draft)
{
    draft_drop(draft, "saturate");
}

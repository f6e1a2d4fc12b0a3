/* Unique. */
#include <math.h>
#include <stdlib.h>

#include "ops/families.h"
#include "ops/move/copy.h"
#include "ops/operands.h"

enum {
    VALUES,
    FIRST_INDICES,
    INVERSE_INDICES,
    COUNTS
};

/* The input as `outer` blocks of `count` slices, each of `run` elements. */
typedef struct Slices {
    const View *input;
    size_t outer;
    size_t count;
    size_t run;
} Slices;

/* qsort passes no context, so each entry carries it. */
typedef struct Entry {
    const Slices *slices;
    size_t index;
} Entry;

/* Equal slices: a run of the sorted entries. */
typedef struct Group {
    const Entry *entries;
    size_t count;
} Group;

static void infer_unique(Inference *call)
{
    const Value *input = infer_input(call, 0);
    int rank = value_rank(input);
    int axis = 0;
    const Expr **dims = NULL;
    const Expr *size = NULL;
    if (!node_attribute(call->node, "axis")) {
        dims = infer_shape(call, VALUES, 1);
        size = value_count(call->sym, input);
    } else if (infer_axis(call, node_int(call->node, "axis", 0), rank, &axis)) {
        dims = infer_shape_like(call, VALUES, input);
        size = value_dim(input, axis);
    }
    const Expr *distinct = infer_data_dependent(call, VALUES, axis, size);
    if (dims) {
        dims[axis] = distinct;
    }
    for (size_t i = FIRST_INDICES; i < call->output_count; i++) {
        const Expr **length = infer_shape(call, i, 1);
        if (length) {
            *length = i == INVERSE_INDICES ? size : distinct;
        }
    }
}

static int compare_strings(Bytes a, Bytes b)
{
    size_t common = a.size < b.size ? a.size : b.size;
    int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_elements(const View *view, size_t a, size_t b)
{
    if (view->dtype == ONNXSURG_STRING) {
        const Bytes *strings = view->elements;
        return compare_strings(strings[a], strings[b]);
    }
    if (view->dtype == ONNXSURG_UINT64) {
        const uint64_t *numbers = view->elements;
        return (numbers[a] > numbers[b]) - (numbers[a] < numbers[b]);
    }
    if (dtype_is_float(view->dtype)) {
        return (view_real(view, a) > view_real(view, b)) -
               (view_real(view, a) < view_real(view, b));
    }
    return (view_int(view, a) > view_int(view, b)) - (view_int(view, a) < view_int(view, b));
}

static int compare_slices(const Entry *a, const Entry *b)
{
    const Slices *slices = a->slices;
    for (size_t block = 0; block < slices->outer; block++) {
        size_t first_a = (block * slices->count + a->index) * slices->run;
        size_t first_b = (block * slices->count + b->index) * slices->run;
        for (size_t i = 0; i < slices->run; i++) {
            int order = compare_elements(slices->input, first_a + i, first_b + i);
            if (order != 0) {
                return order;
            }
        }
    }
    return 0;
}

static int compare_places(const Entry *a, const Entry *b)
{
    return (a->index > b->index) - (a->index < b->index);
}

static int compare_entries(const void *a, const void *b)
{
    int order = compare_slices(a, b);
    return order ? order : compare_places(a, b);
}

static int compare_first_places(const void *a, const void *b)
{
    return compare_places(((const Group *)a)->entries, ((const Group *)b)->entries);
}

static bool can_be_ordered(const View *view)
{
    for (size_t i = 0; dtype_is_float(view->dtype) && i < view->count; i++) {
        if (isnan(view_real(view, i))) {
            return false;
        }
    }
    return view->count > 0 && view->dtype != ONNXSURG_COMPLEX64 &&
           view->dtype != ONNXSURG_COMPLEX128;
}

/* The groups in the order of the output, or NULL. */
static Group *find_groups(Evaluation *call, const Slices *slices, size_t *count)
{
    Entry *entries = eval_scratch(call, slices->count, sizeof *entries);
    Group *groups = eval_scratch(call, slices->count, sizeof *groups);
    if (!entries || !groups) {
        return NULL;
    }
    for (size_t i = 0; i < slices->count; i++) {
        entries[i] = (Entry){slices, i};
    }
    qsort(entries, slices->count, sizeof *entries, compare_entries);
    *count = 0;
    for (size_t i = 0; i < slices->count; i++) {
        if (i == 0 || compare_slices(&entries[i - 1], &entries[i]) != 0) {
            groups[(*count)++].entries = &entries[i];
        }
        groups[*count - 1].count++;
    }
    if (node_int(call->node, "sorted", 1) == 0) {
        qsort(groups, *count, sizeof *groups, compare_first_places);
    }
    return groups;
}

static bool write_indices(Evaluation *call, size_t which, const Group *groups, size_t count)
{
    int64_t length = (int64_t)(which == INVERSE_INDICES ? groups->entries->slices->count : count);
    Output output;
    if (!eval_output_shaped(call, which, 1, &length, &output)) {
        return false;
    }
    int64_t *numbers = output.elements;
    for (size_t i = 0; i < count; i++) {
        if (which != INVERSE_INDICES) {
            numbers[i] = (int64_t)(which == COUNTS ? groups[i].count : groups[i].entries->index);
            continue;
        }
        for (size_t j = 0; j < groups[i].count; j++) {
            numbers[groups[i].entries[j].index] = (int64_t)i;
        }
    }
    return true;
}

static bool evaluate_unique(Evaluation *call)
{
    const View *input = eval_input(call, 0);
    int64_t dims[LIMIT_RANK] = {(int64_t)input->count};
    int rank = 1;
    if (node_attribute(call->node, "axis")) {
        rank = input->rank;
        memcpy(dims, input->dims, (size_t)rank * sizeof *dims);
    }
    int axis = 0;
    if (!can_be_ordered(input) || !normalize_axis(node_int(call->node, "axis", 0), rank, &axis)) {
        return false;
    }
    Slices slices = {input, dims_span(dims, 0, axis), (size_t)dims[axis],
                     dims_span(dims, axis + 1, rank)};
    size_t count = 0;
    const Group *groups = find_groups(call, &slices, &count);
    dims[axis] = (int64_t)count;
    Output output;
    if (!groups || !eval_output_shaped(call, VALUES, rank, dims, &output)) {
        return false;
    }
    for (size_t i = 0; i < slices.outer * count; i++) {
        size_t slice = i / count * slices.count + groups[i % count].entries->index;
        copy_items(&output, i * slices.run, input, slice * slices.run, slices.run);
    }
    for (size_t which = FIRST_INDICES; which <= COUNTS; which++) {
        if (eval_wants(call, which) && !write_indices(call, which, groups, count)) {
            return false;
        }
    }
    return true;
}

static const Op ops[] = {
    {"Unique", infer_unique, evaluate_unique, OP_SELECTS | OP_DATA_DEPENDENT | OP_SIDE_OUTPUTS},
};

const OpFamily unique_family = {"", ops, COUNT_OF(ops)};

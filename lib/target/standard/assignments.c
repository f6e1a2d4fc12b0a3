/* Assignments to a part of a tensor that torch's TorchScript exporter gets wrong. */
#include "target/standard/assignments.h"

#include <string.h>

#include "target/conditions.h"
#include "target/masks.h"
#include "target/predicates.h"

/* Whether `sizes` end like `whole`, but for ones, and are ones along its axes before `first`. */
static bool fits_from(const Expr *const *sizes, int count, const Value *whole, int first)
{
    if (count < 0 || count > whole->rank) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        int axis = whole->rank - count + i;
        if (!expr_is(sizes[i], 1) &&
            !(sizes[i] && axis >= first && sizes[i] == whole->dims[axis])) {
            return false;
        }
    }
    return true;
}

/* For sizes that fit: whether broadcasting would repeat them. */
static bool falls_short(const Expr *const *sizes, int count, const Value *whole, int first)
{
    for (int axis = first; axis < whole->rank; axis++) {
        int i = axis - (whole->rank - count);
        if (!expr_is(whole->dims[axis], 1) && (i < 0 || expr_is(sizes[i], 1))) {
            return true;
        }
    }
    return false;
}

static bool has_narrow_rows(const Value *values, const Value *x, Tensor *mask)
{
    const Symbol *count = expr_symbol(value_dim(values, 0));
    const Node *search = count && count->kind == SYMBOL_DATA_DEPENDENT ? count->origin : NULL;
    Tensor *picked = node_is(search, "NonZero") ? node_input(search, 0) : NULL;
    if (!picked || mask_unrepeated(picked) != mask_unrepeated(mask) ||
        !starts_with_names(x, &picked->value)) {
        return false;
    }
    int first = picked->value.rank;
    int row_rank = values->rank - 1;
    return row_rank == x->rank - first && fits_from(values->dims + 1, row_rank, x, first) &&
           falls_short(values->dims + 1, row_rank, x, first);
}

static AssignmentFault masked_fault(const Node *scatter, Tensor **values)
{
    const Tensor *x = node_input(scatter, 0);
    const Tensor *indices = node_input(scatter, 1);
    const Tensor *updates = node_input(scatter, 2);
    Tensor *mask = mask_of_indices(indices);
    if (!x || !mask || !tensor_made_by(updates, "Slice") ||
        strcmp(node_string(scatter, "reduction", "none"), "none") != 0 ||
        value_rank(&x->value) != value_rank(&mask->value) ||
        !starts_with_names(&x->value, &mask->value) ||
        value_dim(&updates->value, 0) == value_dim(&indices->value, 0)) {
        return FAULT_NONE;
    }
    *values = masked_scatter_source(updates, indices);
    if (!*values) {
        return FAULT_NONE;
    }
    const Value *source = &(*values)->value;
    if (fits_from(source->dims, value_rank(source), &x->value, mask_unrepeated(mask)->value.rank)) {
        return FAULT_ONE_ROW;
    }
    return has_narrow_rows(source, &x->value, mask) ? FAULT_NARROW_ROWS : FAULT_NONE;
}

/* Fills `sizes` with those that a ScatterND needs of its updates. Their number, or -1. */
static int update_sizes(const Node *scatter, const Expr **sizes)
{
    const Tensor *x = node_input(scatter, 0);
    const Tensor *indices = node_input(scatter, 1);
    int64_t depth = x && indices ? value_static_dim(&indices->value, -1) : -1;
    if (depth < 0 || depth > value_rank(&x->value) ||
        indices->value.rank - 1 + x->value.rank - depth > LIMIT_RANK) {
        return -1;
    }
    int count = 0;
    for (int axis = 0; axis < indices->value.rank - 1; axis++) {
        sizes[count++] = indices->value.dims[axis];
    }
    for (int axis = (int)depth; axis < x->value.rank; axis++) {
        sizes[count++] = x->value.dims[axis];
    }
    return count;
}

static AssignmentFault reshaped_fault(const Node *reshape, Tensor **values)
{
    const Tensor *target = node_input(reshape, 1);
    const Tensor *updates = node_output(reshape, 0);
    const Node *scatter = updates ? tensor_sole_user(updates) : NULL;
    *values = node_input(reshape, 0);
    if (!*values || !target || !node_is(scatter, "ScatterND") ||
        node_input(scatter, 2) != updates || mask_among_indices(scatter)) {
        return FAULT_NONE;
    }
    const Expr *sizes[LIMIT_RANK];
    Value wanted = {.dims = sizes, .rank = update_sizes(scatter, sizes)};
    if (wanted.rank < 0 || value_static_dim(&target->value, 0) != wanted.rank) {
        return FAULT_NONE;
    }
    for (int axis = 0; axis < wanted.rank; axis++) {
        if (!sizes[axis] || tensor_element(target, (size_t)axis) != sizes[axis]) {
            return FAULT_NONE;
        }
    }
    const Value *source = &(*values)->value;
    bool is_short = fits_from(source->dims, value_rank(source), &wanted, 0) &&
                    falls_short(source->dims, source->rank, &wanted, 0);
    return is_short ? FAULT_RESHAPED : FAULT_NONE;
}

AssignmentFault assignment_fault(const Node *node, Tensor **values)
{
    if (node_is(node, "Reshape")) {
        return reshaped_fault(node, values);
    }
    return node_is(node, "ScatterND") ? masked_fault(node, values) : FAULT_NONE;
}

static bool has_too_few_values(Site *site, const Condition *condition)
{
    (void)condition;
    Tensor *values = NULL;
    return assignment_fault(site->node, &values) != FAULT_NONE &&
           site_blame(site, "%s is %s, and is not broadcast", values->name,
                      site_value_text(site, &values->value));
}

static bool indexes_with_all_axes(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *mask = mask_among_indices(site->node);
    return mask && site_blame(site, "all %d coordinates of the places in %s index one axis",
                              mask->value.rank, mask->name);
}

/* Whether broadcasting, which lines sizes up from the end, pairs two that need not agree. */
static bool clashes(const Value *mask, const Value *whole)
{
    for (int axis = -1; axis >= -mask->rank; axis--) {
        const Expr *own = value_dim(mask, axis);
        const Expr *other = value_dim(whole, axis);
        if (own && other && !is_namesake(own, other) && !expr_is(own, 1) && !expr_is(other, 1)) {
            return true;
        }
    }
    return false;
}

static bool mask_is_misaligned(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *mask = node_input(site->node, 0);
    const Tensor *fill = node_input(site->node, 1);
    const Tensor *x = node_input(site->node, 2);
    return mask && fill && x && value_rank(&fill->value) == 0 &&
           starts_with_names(&x->value, &mask->value) && clashes(&mask->value, &x->value) &&
           site_blame(site, "%s is %s, and %s is %s", mask->name,
                      site_value_text(site, &mask->value), x->name,
                      site_value_text(site, &x->value));
}

const Predicate STANDARD_ASSIGNMENT_PREDICATES[] = {
    {"has_too_few_values", has_too_few_values},
    {"indexes_with_all_axes", indexes_with_all_axes},
    {"mask_is_misaligned", mask_is_misaligned},
    {NULL},
};

/* The standard on declared types and shapes. */
#include "target/standard/declarations.h"

#include "target/conditions.h"
#include "target/predicates.h"

Mismatch declared_dim_mismatch(DeclaredDim declared, const Expr *size)
{
    int64_t number;
    if (!declared.has_value || declared.value < 0 || !size) {
        return MISMATCH_NONE;
    }
    if (expr_int(size, &number)) {
        return number == declared.value ? MISMATCH_NONE : MISMATCH_SHAPE;
    }
    bool grows = size_follows_input(size) && expr_upper_bound(size) == INT64_MAX;
    return grows ? MISMATCH_STALE_SIZE : MISMATCH_NONE;
}

Mismatch declared_mismatch(const DeclaredType *type, const Value *value)
{
    if (!type || !value || type->kind == TYPE_UNKNOWN || value->kind == TYPE_UNKNOWN) {
        return MISMATCH_NONE;
    }
    if (type->kind != value->kind) {
        /* Runtimes pass a plain value where an optional one is declared, and back. */
        bool optional = type->kind == TYPE_OPTIONAL || value->kind == TYPE_OPTIONAL;
        return optional || type->kind == TYPE_SPARSE ? MISMATCH_NONE : MISMATCH_TYPE;
    }
    if (type->kind != TYPE_TENSOR) {
        bool wrong = declared_mismatch(type->inner, value->inner) == MISMATCH_TYPE;
        return wrong ? MISMATCH_TYPE : MISMATCH_NONE;
    }
    if (type->dtype != ONNXSURG_UNDEFINED && value->dtype != ONNXSURG_UNDEFINED &&
        type->dtype != value->dtype) {
        return MISMATCH_TYPE;
    }
    if (type->rank < 0 || !value->has_shape) {
        return MISMATCH_NONE;
    }
    if (type->rank != value->rank) {
        return MISMATCH_SHAPE;
    }
    Mismatch worst = MISMATCH_NONE;
    for (int axis = 0; axis < type->rank; axis++) {
        Mismatch mismatch = declared_dim_mismatch(type->dims[axis], value->dims[axis]);
        worst = mismatch > worst ? mismatch : worst;
    }
    return worst;
}

static bool is_declared_as(Site *site, const DeclaredType *type, const Value *value,
                           Mismatch wanted)
{
    return declared_mismatch(type, value) == wanted &&
           site_blame(site, "%s is declared as %s, but is %s", site->tensor->name,
                      site_declared_text(site, type), site_value_text(site, value));
}

/* An initializer that is an input too must agree with that input. */
static bool default_differs(Site *site, Mismatch wanted)
{
    const Tensor *tensor = site->tensor;
    const Data *data = tensor->input ? tensor->initializer.data : NULL;
    const DeclaredType *type = data ? tensor->input->declaration.type : NULL;
    return wanted == MISMATCH_TYPE && type && type->dtype != data->dtype &&
           site_blame(site, "the input %s is declared as %s, but its initializer is %s",
                      tensor->name, dtype_name(type->dtype), dtype_name(data->dtype));
}

static bool declaration_differs(Site *site, Mismatch wanted)
{
    const Tensor *tensor = site->tensor;

    /* Shapes in a body may hold for one run of it only. */
    if (wanted == MISMATCH_SHAPE && tensor->graph != site->model->graph) {
        return false;
    }
    if (tensor->value_info &&
        is_declared_as(site, tensor->value_info->type, &tensor->value, wanted)) {
        return true;
    }
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node &&
            is_declared_as(site, use_port(use)->declaration.type, &tensor->value, wanted)) {
            return true;
        }
    }
    return default_differs(site, wanted);
}

static bool declared_type_wrong(Site *site, const Condition *condition)
{
    (void)condition;
    return declaration_differs(site, MISMATCH_TYPE);
}

static bool declared_shape_wrong(Site *site, const Condition *condition)
{
    (void)condition;
    return declaration_differs(site, MISMATCH_SHAPE);
}

static bool declared_size_stale(Site *site, const Condition *condition)
{
    (void)condition;
    return declaration_differs(site, MISMATCH_STALE_SIZE);
}

bool declares_name_for_number(const DeclaredType *type, const Value *value)
{
    bool comparable = type && type->kind == TYPE_TENSOR && type->rank == value_rank(value);
    for (int axis = 0; comparable && axis < type->rank; axis++) {
        if (type->dims[axis].name && value_static_dim(value, axis) >= 0) {
            return true;
        }
    }
    return false;
}

static bool is_named_for_number(Site *site, const DeclaredType *type)
{
    const Value *value = &site->tensor->value;
    return declares_name_for_number(type, value) &&
           site_blame(site, "%s is declared as %s, but is always %s", site->tensor->name,
                      site_declared_text(site, type), site_value_text(site, value));
}

static bool fixed_size_named(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *tensor = site->tensor;
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node && is_named_for_number(site, use_port(use)->declaration.type)) {
            return true;
        }
    }
    return tensor->value_info && is_named_for_number(site, tensor->value_info->type);
}

static bool port_undeclared(Site *site, const Condition *condition)
{
    (void)condition;
    const DeclaredType *type = site->port->declaration.type;
    if (!type || type->kind == TYPE_UNKNOWN ||
        (type->kind == TYPE_TENSOR && type->dtype == ONNXSURG_UNDEFINED)) {
        return site_blame(site, "%s has no type", site->tensor->name);
    }
    return type->kind == TYPE_TENSOR && type->rank < 0 &&
           site_blame(site, "%s has no shape", site->tensor->name);
}

const Predicate STANDARD_DECLARATION_PREDICATES[] = {
    {"declared_shape_wrong", declared_shape_wrong, SCOPE_TENSOR},
    {"declared_size_stale", declared_size_stale, SCOPE_TENSOR},
    {"declared_type_wrong", declared_type_wrong, SCOPE_TENSOR},
    {"fixed_size_named", fixed_size_named, SCOPE_TENSOR},
    {"port_undeclared", port_undeclared, SCOPE_PORT},
    {NULL},
};

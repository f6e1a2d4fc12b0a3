/* Predicates on element types. */
#include "ops/dtype_attribute.h"
#include "target/conditions.h"
#include "target/predicates.h"
#include "target/standard/signatures.h"
#include "target/weights.h"

static bool makes_inner_uint8(Site *site, const Condition *condition)
{
    (void)condition;
    for (size_t i = 0; i < site->node->output_count; i++) {
        Tensor *output = site->node->outputs[i];
        if (view_has_uint8(site->weights, output) && !tensor_is_interface(output)) {
            site->tensor = output;
            return site_blame(site, "%s is uint8", output->name);
        }
    }
    return false;
}

static bool is_uint8(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    return view_has_uint8(site->weights, input) && site_blame(site, "%s is uint8", input->name);
}

/* Without a name, it asks this of every input. */
static bool reads_uint8(Site *site, const Condition *condition)
{
    for (size_t i = 0; !condition->subject && i < site->node->input_count; i++) {
        if (is_uint8(site, condition, node_input(site->node, i))) {
            return true;
        }
    }
    return site_any_input(site, condition, is_uint8);
}

static DType cast_type(const Site *site)
{
    return node_dtype(site->node, "to", ONNXSURG_UNDEFINED);
}

static bool casts_to(Site *site, const Condition *condition)
{
    return cast_type(site) != ONNXSURG_UNDEFINED &&
           dtype_in_mask(condition->types, cast_type(site)) &&
           site_blame(site, "it casts to %s", dtype_name(cast_type(site)));
}

static bool casts_to_other_than(Site *site, const Condition *condition)
{
    return casts_to(site, &(Condition){.types = ~condition->types});
}

static bool casts_to_unsupported(Site *site, const Condition *condition)
{
    (void)condition;
    return !target_has_type(site->target, cast_type(site)) &&
           casts_to(site, &(Condition){.types = UINT64_MAX});
}

static bool scale_type_differs(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    return input && input->value.dtype != ONNXSURG_UNDEFINED &&
           dtype_is_known(input->value.dtype) &&
           type_is_not(site,
                       &(Condition){.subject = "scale", .types = DTYPE_BIT(input->value.dtype)});
}

const Predicate TYPE_PREDICATES[] = {
    {"casts_to", casts_to},
    {"casts_to_other_than", casts_to_other_than},
    {"casts_to_unsupported", casts_to_unsupported},
    {"makes_inner_uint8", makes_inner_uint8, SCOPE_NODE, NEEDS_WEIGHTS},
    {"reads_uint8", reads_uint8, SCOPE_NODE, NEEDS_WEIGHTS},
    {"scale_type_differs", scale_type_differs},
    {NULL},
};

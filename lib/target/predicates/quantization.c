/* Predicates on QuantizeLinear and DequantizeLinear. */
#include "target/predicates.h"
#include "target/weights.h"

static bool is_not_positive(const void *unused, double value)
{
    (void)unused;
    return value <= 0;
}

static bool scale_not_positive(Site *site, const Condition *condition)
{
    (void)condition;
    Tensor *scale = node_input(site->node, 1);
    FoundNumber found;
    return constant_has(scale, is_not_positive, NULL, &found) &&
           site_blame(site, "%s holds %g", scale->name, found.real);
}

const Predicate QUANTIZATION_PREDICATES[] = {
    {"scale_not_positive", scale_not_positive},
    {NULL},
};

/* The opset imports of a model or a function. */
#include <string.h>

#include "ir/model.h"

bool domain_is_default(const char *domain)
{
    return !domain || domain[0] == '\0' || strcmp(domain, "ai.onnx") == 0;
}

bool domains_equal(const char *a, const char *b)
{
    bool is_default = domain_is_default(a);
    return is_default == domain_is_default(b) && (is_default || strcmp(a, b) == 0);
}

int64_t opsets_version(const Array *opsets, const char *domain)
{
    /* Of two imports of one domain the last counts, as in onnx's checker and onnxruntime. */
    const Opset *items = opsets->items;
    for (size_t i = opsets->count; i-- > 0;) {
        if (domains_equal(items[i].domain, domain)) {
            return items[i].version;
        }
    }
    return 0;
}

/* Returns whether the domain was imported. */
static bool restamp(Array *opsets, const char *domain, int64_t version)
{
    Opset *items = opsets->items;
    bool found = false;
    size_t kept = 0;
    for (size_t i = 0; i < opsets->count; i++) {
        bool matches = domains_equal(items[i].domain, domain);
        if (matches) {
            items[i].version = version;
            found = true;
        }
        if (!matches || version != 0) {
            items[kept++] = items[i];
        }
    }
    opsets->count = kept;
    return found;
}

Status opsets_set(Model *model, Array *opsets, const char *domain, int64_t version)
{
    if (!restamp(opsets, domain, version) && version != 0) {
        Name name = model_name(model, domain);
        Opset *opset = name ? array_push(&model->context, opsets, sizeof *opset) : NULL;
        if (!opset) {
            return context_out_of_memory(&model->context);
        }
        *opset = (Opset){.domain = name, .version = version};
    }
    model->schema_epoch++;
    model_invalidate(model);
    return ONNXSURG_OK;
}

Status function_import_opsets(Function *function, const Array *opsets)
{
    for (size_t i = 0; i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        TRY(opsets_set(function->body->model, &function->opsets, opset->domain ? opset->domain : "",
                       opset->version));
    }
    return ONNXSURG_OK;
}

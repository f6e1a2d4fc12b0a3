#include "schema/schema.h"

#include <limits.h>
#include <string.h>

#include "base/characters.h"

typedef struct OpsetRelease {
    const char *domain;
    int opset;
    int ir_version;
} OpsetRelease;

#include "schema/tables.gen.inc"

/* strcmp(), without a call where the first letter decides, as it mostly does in a search. */
static int compare_text(const char *a, const char *b)
{
    int order = (unsigned char)a[0] - (unsigned char)b[0];
    return order != 0 || a[0] == '\0' || a == b ? order : strcmp(a, b);
}

static const char *canonical_domain(const char *domain)
{
    return compare_text(domain, "ai.onnx") == 0 ? "" : domain;
}

static int compare_op(const Schema *schema, const char *domain, const char *name)
{
    int order = compare_text(schema->domain, domain);
    return order != 0 ? order : compare_text(schema->name, name);
}

/* The index of the first schema that is sorted after this op at this opset. */
static size_t index_after(const char *domain, const char *name, int64_t opset)
{
    size_t first = 0;
    size_t end = COUNT_OF(SCHEMAS);
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        int order = compare_op(&SCHEMAS[middle], domain, name);
        if (order < 0 || (order == 0 && SCHEMAS[middle].since_version <= opset)) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

const Schema *schema_versions(const char *domain, const char *name, size_t *count)
{
    domain = canonical_domain(domain);
    size_t first = index_after(domain, name, INT64_MIN);
    size_t end = first;
    while (end < COUNT_OF(SCHEMAS) && compare_op(&SCHEMAS[end], domain, name) == 0) {
        end++;
    }
    *count = end - first;
    return end > first ? &SCHEMAS[first] : NULL;
}

const Schema *schema_find(const char *domain, const char *name, int64_t opset)
{
    domain = canonical_domain(domain);
    size_t end = index_after(domain, name, opset);
    return end > 0 && compare_op(&SCHEMAS[end - 1], domain, name) == 0 ? &SCHEMAS[end - 1] : NULL;
}

const Schema *schema_next_version(const Schema *schema)
{
    const Schema *next = schema + 1;
    bool is_last = next == SCHEMAS + COUNT_OF(SCHEMAS);
    return !is_last && compare_op(next, schema->domain, schema->name) == 0 ? next : NULL;
}

const Schema *schema_table(size_t *count)
{
    *count = COUNT_OF(SCHEMAS);
    return SCHEMAS;
}

/* The domain's newest release that is not past `opset`. */
static const OpsetRelease *find_release(const char *domain, int64_t opset)
{
    domain = canonical_domain(domain);
    for (size_t i = COUNT_OF(OPSET_RELEASES); i > 0; i--) {
        const OpsetRelease *release = &OPSET_RELEASES[i - 1];
        if (release->opset <= opset && strcmp(release->domain, domain) == 0) {
            return release;
        }
    }
    return NULL;
}

int schema_latest_opset(const char *domain)
{
    const OpsetRelease *release = find_release(domain, INT64_MAX);
    return release ? release->opset : 0;
}

int schema_latest_ir_version(void)
{
    return LATEST_IR_VERSION;
}

int schema_ir_version_for_opset(const char *domain, int64_t opset)
{
    const OpsetRelease *release = find_release(domain, opset);
    return release ? release->ir_version : 0;
}

const SchemaAttribute *schema_attribute(const Schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->attribute_count; i++) {
        if (same_string(schema->attributes[i].name, name)) {
            return &schema->attributes[i];
        }
    }
    return NULL;
}

static const SchemaParameter *parameter_at(const SchemaParameter *parameters, size_t count,
                                           size_t index)
{
    if (index < count) {
        return &parameters[index];
    }
    bool repeats = count > 0 && parameters[count - 1].arity == ARITY_VARIADIC;
    return repeats ? &parameters[count - 1] : NULL;
}

const SchemaParameter *schema_input(const Schema *schema, size_t index)
{
    return parameter_at(schema->inputs, schema->input_count, index);
}

const SchemaParameter *schema_output(const Schema *schema, size_t index)
{
    return parameter_at(schema->outputs, schema->output_count, index);
}

int schema_input_index(const Schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->input_count; i++) {
        if (same_string(schema->inputs[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}

static bool parameter_allows(const Schema *schema, const SchemaParameter *parameter, DType dtype)
{
    return parameter && dtype_in_mask(schema->constraints[parameter->constraint].tensors, dtype);
}

bool schema_input_allows(const Schema *schema, size_t index, DType dtype)
{
    return parameter_allows(schema, schema_input(schema, index), dtype);
}

bool schema_output_allows(const Schema *schema, size_t index, DType dtype)
{
    return parameter_allows(schema, schema_output(schema, index), dtype);
}

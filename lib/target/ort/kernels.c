#include "target/ort/kernels.h"

#include <stdlib.h>
#include <string.h>

#include "ir/model.h"

extern const OrtRelease ORT_RELEASE_1_16;
extern const OrtRelease ORT_RELEASE_1_20;
extern const OrtRelease ORT_RELEASE_1_24;
extern const OrtRelease ORT_RELEASE_1_32;

static const OrtRelease *const NEWEST_FIRST[] = {
    &ORT_RELEASE_1_32,
    &ORT_RELEASE_1_24,
    &ORT_RELEASE_1_20,
    &ORT_RELEASE_1_16,
};

const OrtRelease *ort_release(int release)
{
    for (size_t i = 0; i < COUNT_OF(NEWEST_FIRST); i++) {
        if (NEWEST_FIRST[i]->release <= release) {
            return NEWEST_FIRST[i];
        }
    }
    return NULL;
}

static int compare_ops(const void *left, const void *right)
{
    const OrtOp *a = left;
    const OrtOp *b = right;
    int order = strcmp(a->domain, b->domain);
    return order != 0 ? order : strcmp(a->name, b->name);
}

static const OrtOp *find_op(const OrtRelease *release, const char *domain, const char *name)
{
    OrtOp wanted = {.domain = domain_is_default(domain) ? "" : domain, .name = name};
    return bsearch(&wanted, release->ops, release->op_count, sizeof wanted, compare_ops);
}

bool ort_knows(const OrtRelease *release, const char *domain, const char *op)
{
    return find_op(release, domain, op) != NULL;
}

/* The standard's version of the op at that opset, else the one that onnxruntime defines itself. */
static int version_in_force(const OrtRelease *release, const OrtOp *op, int64_t opset)
{
    const Schema *schema = schema_find(op->domain, op->name, opset);
    if (schema) {
        return schema->since_version;
    }
    int version = 0;
    for (size_t i = 0; i < op->kernel_count; i++) {
        int since = release->kernels[op->first_kernel + i].since_version;
        if (since <= opset && since > version) {
            version = since;
        }
    }
    return version;
}

static DType operand_type(const OrtCall *call, int32_t place)
{
    size_t index = (size_t)(place < 0 ? -1 - place : place);
    if (place < 0) {
        return index < call->output_count ? call->outputs[index] : ONNXSURG_UNDEFINED;
    }
    return index < call->input_count ? call->inputs[index] : ONNXSURG_UNDEFINED;
}

static bool kernel_takes(const OrtKernel *kernel, const OrtCall *call, DType half_stands_for)
{
    for (size_t i = 0; i < kernel->operand_count; i++) {
        DType dtype = operand_type(call, kernel->operands[i].place);
        if (dtype == ONNXSURG_FLOAT16) {
            dtype = half_stands_for;
        }
        if (dtype != ONNXSURG_UNDEFINED && !dtype_in_mask(kernel->operands[i].types, dtype)) {
            return false;
        }
    }
    return true;
}

bool ort_runs(const OrtRelease *release, const OrtCall *call)
{
    const OrtOp *op = find_op(release, call->domain, call->op);
    if (!op) {
        return false;
    }
    /* It is made an initializer on loading. */
    if (*op->domain == '\0' && strcmp(op->name, "Constant") == 0) {
        return true;
    }
    int version = version_in_force(release, op, call->opset);
    for (size_t i = 0; i < op->kernel_count; i++) {
        const OrtKernel *kernel = &release->kernels[op->first_kernel + i];
        if (kernel->since_version != version || kernel->first_opset > call->opset) {
            continue;
        }
        /* Without a float16 kernel, onnxruntime puts casts around the float one. */
        if (kernel_takes(kernel, call, ONNXSURG_FLOAT16) ||
            kernel_takes(kernel, call, ONNXSURG_FLOAT)) {
            return true;
        }
    }
    return false;
}

bool ort_has_version(const OrtRelease *release, const char *domain, const char *op, int64_t opset)
{
    OrtCall call = {.domain = domain, .op = op, .opset = opset};
    return ort_runs(release, &call);
}

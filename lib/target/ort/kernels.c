#include "target/ort/kernels.h"

#include <stdlib.h>
#include <string.h>

#include "ir/model.h"
#include "ir/node.h"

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

static bool kernel_takes(const OrtKernel *kernel, const Node *node, DType half_stands_for)
{
    for (size_t i = 0; i < kernel->operand_count; i++) {
        int32_t place = kernel->operands[i].place;
        const Tensor *tensor =
            place < 0 ? node_output(node, (size_t)(-1 - place)) : node_input(node, (size_t)place);
        if (!tensor || tensor->value.kind != TYPE_TENSOR) {
            continue;
        }
        DType dtype = tensor->value.dtype;
        if (dtype == ONNXSURG_FLOAT16) {
            dtype = half_stands_for;
        }
        if (dtype != ONNXSURG_UNDEFINED && !dtype_in_mask(kernel->operands[i].types, dtype)) {
            return false;
        }
    }
    return true;
}

/* For the types of `node`, or for any when that is NULL. */
static bool has_kernel(const OrtRelease *release, const OrtOp *op, int64_t opset, const Node *node)
{
    if (!op) {
        return false;
    }
    /* It is made an initializer on loading. */
    if (*op->domain == '\0' && strcmp(op->name, "Constant") == 0) {
        return true;
    }
    /* A stamp that is too new is a fault of its own; the kernel is needed once that is mended. */
    if (opset > release->max_opset) {
        opset = release->max_opset;
    }
    for (size_t i = 0; i < op->kernel_count; i++) {
        const OrtKernel *kernel = &release->kernels[op->first_kernel + i];
        if (opset < kernel->first_opset || opset > kernel->last_opset) {
            continue;
        }
        /* Without a float16 kernel, onnxruntime puts casts around the float one. */
        if (!node || kernel_takes(kernel, node, ONNXSURG_FLOAT16) ||
            kernel_takes(kernel, node, ONNXSURG_FLOAT)) {
            return true;
        }
    }
    return false;
}

bool ort_has_version(const OrtRelease *release, const char *domain, const char *op, int64_t opset)
{
    return has_kernel(release, find_op(release, domain, op), opset, NULL);
}

bool ort_runs_node(const OrtRelease *release, const Node *node, int64_t opset)
{
    return has_kernel(release, find_op(release, node->domain, node->op), opset, node);
}

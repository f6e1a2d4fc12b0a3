/* What each release of onnxruntime can run on the CPU. The tables are generated. */
#pragma once

#include "target/target.h"

enum {
    ORT_KERNEL_OPERANDS = 4
};

typedef struct OrtOperand {
    int32_t place; /* An input's index, or -1 minus an output's. */
    uint32_t types;
} OrtOperand;

/* A kernel, or a function body that onnxruntime runs in place of one. */
typedef struct OrtKernel {
    uint8_t first_opset;
    uint8_t last_opset;
    uint8_t operand_count;
    OrtOperand operands[ORT_KERNEL_OPERANDS];
} OrtKernel;

/* An op that the release has a schema for. It may have no kernel. */
typedef struct OrtOp {
    const char *domain;
    const char *name;
    uint16_t first_kernel;
    uint16_t kernel_count;
} OrtOp;

typedef struct OrtRelease {
    int release;
    int max_ir_version;
    int max_opset;
    int max_ml_opset;
    const OrtKernel *kernels;
    const OrtOp *ops; /* Sorted by domain and name. */
    size_t op_count;
} OrtRelease;

/* The newest table that is not past `release`, or NULL. */
const OrtRelease *ort_release(int release);

/* Whether the release has heard of the op, which may be one of its own. */
bool ort_knows(const OrtRelease *release, const char *domain, const char *op);

/* Whether the op has a kernel at that opset for some types. */
bool ort_has_version(const OrtRelease *release, const char *domain, const char *op, int64_t opset);

/* Whether a kernel takes the node's types, as far as analysis knows them. */
bool ort_runs_node(const OrtRelease *release, const Node *node, int64_t opset);

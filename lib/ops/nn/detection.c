/* Non-maximum suppression: the standard's op, and TensorRT's plugins. */
#include "ops/bounds.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"

static void infer_non_max_suppression(Inference *call)
{
    if (!require_rank(call, 0, 3, "boxes") || !require_rank(call, 1, 3, "scores")) {
        return;
    }
    Sym *sym = call->sym;
    const Expr *batch = infer_equal(call, infer_dim(call, 0, 0), infer_dim(call, 1, 0),
                                    "the batch sizes of boxes and scores");
    const Expr *per_class = infer_equal(call, infer_dim(call, 0, 1), infer_dim(call, 1, 2),
                                        "the numbers of boxes and of scores for a class");
    const Expr *allowed = infer_element(call, 2, 0);
    if (expr_lower_bound(allowed) > 0) {
        per_class = per_class ? sym_min(sym, per_class, allowed) : allowed;
    }
    const Expr *most = sym_mul(sym, sym_mul(sym, batch, infer_dim(call, 1, 1)), per_class);
    set_dims(call, 0, 2, (const Expr *[]){infer_data_dependent(call, 0, 0, most), sym_int(sym, 3)});
}

/* The outputs are the number of detections, then their boxes, scores and classes. */
static void set_detections(Inference *call, const Expr *kept, DType class_type)
{
    const Expr *batch = infer_dim(call, 0, 0);
    set_dims(call, 1, 3, (const Expr *[]){batch, kept, sym_int(call->sym, 4)});
    set_dims(call, 2, 2, (const Expr *[]){batch, kept});
    set_dims(call, 3, 2, (const Expr *[]){batch, kept});
    const DType types[] = {ONNXSURG_INT32, infer_dtype(call, 0), infer_dtype(call, 0), class_type};
    for (size_t i = 0; i < COUNT_OF(types) && i < call->output_count; i++) {
        infer_set_dtype(call, i, types[i]);
    }
}

static void set_detection_counts(Inference *call)
{
    set_dims(call, 0, 2, (const Expr *[]){infer_dim(call, 0, 0), sym_int(call->sym, 1)});
}

static void infer_efficient_nms(Inference *call)
{
    set_detection_counts(call);
    set_detections(call, attribute_size(call, "max_output_boxes"), ONNXSURG_INT32);
}

/* The rank of its counts differs between releases. */
static void infer_batched_nms(Inference *call)
{
    set_detections(call, attribute_size(call, "keepTopK"), infer_dtype(call, 0));
}

static void infer_dynamic_batched_nms(Inference *call)
{
    set_detection_counts(call);
    infer_batched_nms(call);
}

/* Stands in for the standard's op, with its result padded to a length of its own choice. */
static void infer_efficient_nms_onnx(Inference *call)
{
    set_dims(call, 0, 2, (const Expr *[]){NULL, sym_int(call->sym, 3)});
    infer_set_dtype(call, 0, ONNXSURG_INT32);
}

/* It gives places among the scores. */
static Range range_of_selection(const Bounds *call)
{
    return bounds_indices(call, 1);
}

static const Op ops[] = {
    {"NonMaxSuppression", infer_non_max_suppression,
     .traits = OP_INDEXES | OP_DATA_DEPENDENT | OP_SEARCHES, .range = range_of_selection},
};

static const Op plugins[] = {
    {"BatchedNMSDynamic_TRT", infer_dynamic_batched_nms},
    {"BatchedNMS_TRT", infer_batched_nms},
    {"EfficientNMS_ONNX_TRT", infer_efficient_nms_onnx},
    {"EfficientNMS_TRT", infer_efficient_nms},
};

const OpFamily detection_family = {"", ops, COUNT_OF(ops)};

/* TensorRT ignores a plugin's domain. Exporters write these two. */
const OpFamily plugin_family = {"", plugins, COUNT_OF(plugins)};
const OpFamily trt_plugin_family = {"TRT", plugins, COUNT_OF(plugins)};

#include "analysis/analysis.h"
#include "base/map.h"
#include "ir/attribute.h"
#include "ir/model.h"
#include "ir/tensor.h"
#include "passes/inspect/counts.h"
#include "passes/parts/part.h"
#include "tensor/view.h"

enum {
    /* Scales, regions and thresholds steer what a node does, and give away no training. */
    MOST_KEPT_ELEMENTS = 8
};

static bool is_dequantized(const Tensor *tensor)
{
    const Use *use = tensor->first_use;
    return use && use->index == 0 && node_has_trait(use->node, OP_QUANTIZES);
}

/* Other wide integers are indices and shapes, and bools are masks. Zero points are all alike. */
static bool is_trained(const Tensor *tensor)
{
    const Data *data = tensor_weight(tensor);
    bool quantised =
        dtype_is_integer(data->dtype) && (dtype_bits(data->dtype) <= 8 || is_dequantized(tensor));
    double value = 0;
    return data->count > MOST_KEPT_ELEMENTS && (dtype_is_float(data->dtype) || quantised) &&
           !data_is_uniform(&tensor->graph->model->context, data, &value);
}

/* Floats are positive, as variances and scales must be, and small, so that sums stay finite. */
static Data *made_up_like(Context *context, const Data *original, uint64_t seed)
{
    Data *data = data_new(context, original->dtype, original->rank, original->dims);
    void *elements = data ? data_fill_pointer(data) : NULL;
    for (size_t i = 0; data && i < data->count; i++) {
        uint64_t random = hash_combine(seed, i);
        if (dtype_is_float(data->dtype)) {
            double scale = dtype_bits(data->dtype) < 8 ? 64 : 2048;
            element_set_real(data->dtype, elements, i, (double)(random % 128 + 1) / scale);
        } else {
            element_set_int(data->dtype, elements, i, (int64_t)(random % 2));
        }
    }
    return data;
}

static Status replace_weight(Tensor *tensor, uint64_t seed)
{
    Data *data = made_up_like(&tensor->graph->model->context, tensor_weight(tensor), seed);
    Status status = data ? ONNXSURG_OK : ONNXSURG_ERROR_MEMORY;
    if (data && tensor->producer) {
        status = node_set_data(tensor->producer, "value", data);
    } else if (data) {
        tensor_set_initializer(tensor, data);
    }
    data_release(data);
    return status;
}

Status replace_weights(Model *model)
{
    List weights = {0};
    list_weights(model, &weights);
    Status status = model->context.failure;
    for (size_t i = 0; status == ONNXSURG_OK && i < weights.count; i++) {
        if (is_trained(weights.items[i])) {
            status = replace_weight(weights.items[i], i);
        }
    }
    list_free(&model->context, &weights);
    model_invalidate(model);
    return status;
}

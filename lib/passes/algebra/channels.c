#include "passes/algebra/channels.h"

#include <math.h>

#include "rewrite/queries.h"
#include "tensor/extent.h"
#include "tensor/formats.h"

enum {
    READERS_FOLLOWED = 24
};

/* What bounds the error when a constant changes places. */
typedef struct Limits {
    double factor; /* Past this, or its reciprocal, a product could leave the range in one order. */
    double addend; /* Terms that may cancel leave an error of this times the last digit. */
    double smallest; /* Weights lose their digits once the largest of them is below this. */
} Limits;

static Limits limits_of(DType dtype)
{
    switch (dtype) {
    case ONNXSURG_FLOAT16:
        return (Limits){0x1p6, 0x1p5, 0x1p-10};
    case ONNXSURG_BFLOAT16:
        return (Limits){0x1p24, 0x1p4, 0x1p-100};
    case ONNXSURG_FLOAT:
        return (Limits){0x1p24, 0x1p10, 0x1p-100};
    default:
        return (Limits){0x1p40, 0x1p12, 0x1p-900};
    }
}

bool is_constant(const Tensor *tensor)
{
    return tensor && tensor->value.data;
}

bool is_cheap_to_change(const Tensor *weight)
{
    return is_constant(weight) &&
           (weight->use_count == 1 || weight->value.data->count <= LIMIT_COPIED_WEIGHT_ELEMENTS);
}

bool read_channel_operation(const Node *node, ChannelOperation *operation)
{
    bool scales = node_is(node, "Mul") || node_is(node, "Div");
    if (!(scales || node_is(node, "Add") || node_is(node, "Sub")) || node->input_count != 2 ||
        node->attribute_count > 0) {
        return false;
    }
    bool inverts = !node_has_trait(node, OP_COMMUTATIVE);
    size_t side = inverts || is_constant(node_input(node, 1)) ? 1 : 0;
    *operation =
        (ChannelOperation){node_input(node, 1 - side), node_input(node, side), 0, scales, inverts};
    if (!is_constant(operation->constant) || !operation->x || is_constant(operation->x)) {
        return false;
    }
    const Data *data = operation->constant->value.data;
    bool is_float = dtype_is_float(data->dtype) && dtype_bits(data->dtype) >= 16;
    if (!is_float || data->count == 0 || data->dtype != operation->x->value.dtype ||
        !broadcasts_into(&operation->constant->value, &operation->x->value)) {
        return false;
    }
    for (int i = 0; i < data->rank; i++) {
        if (data->dims[i] != 1) {
            operation->axis = i - data->rank;
            return (size_t)data->dims[i] == data->count;
        }
    }
    return true;
}

Tensor *widened(Edit *edit, Tensor *constant, DType dtype)
{
    return edit_cast(edit, constant, dtype_is_half(dtype) ? ONNXSURG_FLOAT : dtype);
}

void require_finite(Edit *edit, const Tensor *constant)
{
    View view;
    bool finite = tensor_view(constant, &view);
    for (size_t i = 0; finite && i < view.count; i++) {
        finite = isfinite(view_real(&view, i));
    }
    if (!finite) {
        edit_refuse(edit, "a new weight would not be finite");
    }
}

double largest_element(const Tensor *constant)
{
    return is_constant(constant)
               ? data_extent(&constant->graph->model->context, constant->value.data).peak
               : 0;
}

void require_small_addend(Edit *edit, const Tensor *wide, DType dtype)
{
    if (largest_element(wide) > limits_of(dtype).addend) {
        edit_refuse(edit, "large terms could cancel, and lose more digits in the new order");
    }
}

void require_normal_factors(Edit *edit, const Tensor *wide, DType dtype)
{
    View view;
    bool normal = true;
    size_t count = dtype == ONNXSURG_FLOAT16 && tensor_view(wide, &view) ? view.count : 0;
    for (size_t i = 0; normal && i < count; i++) {
        normal = view_real(&view, i) == 0 || fabs(view_real(&view, i)) >= 0x1p-14;
    }
    if (!normal) {
        edit_refuse(edit, "a new factor would be too small for float16");
    }
}

static void require_moderate_factor(Edit *edit, const Tensor *wide, DType dtype)
{
    double largest = largest_element(wide);
    double limit = limits_of(dtype).factor;
    if (largest > limit || (largest > 0 && largest < 1 / limit)) {
        edit_refuse(edit, "the factor is too extreme to change places");
    }
}

void require_in_range(Edit *edit, const Tensor *product, DType dtype)
{
    if (!is_constant(product)) {
        return;
    }
    Extent extent = data_extent(&edit_model(edit)->context, product->value.data);
    bool vanishes = extent.peak > 0 && extent.peak < limits_of(dtype).smallest;
    if (extent.infinities > 0 || extent.peak > dtype_highest(dtype) || vanishes) {
        edit_refuse(edit, "the new weights would not fit %s", dtype_name(dtype));
    }
}

static bool keeps_digits(const void *user, double weight)
{
    (void)user;
    return fabs(weight) >= limits_of(ONNXSURG_FLOAT).smallest;
}

bool scales_safely(const Tensor *weight, const Tensor *factors, bool by_rows, const Tensor *product)
{
    const float bound = 0x1p63F; /* Its square is a float. */
    Context *context = &weight->graph->model->context;
    const Data *data = weight->value.data;
    View view;
    if (!is_constant(product) || data->dtype != ONNXSURG_FLOAT || !tensor_view(factors, &view) ||
        view.count == 0) {
        return false;
    }
    double largest = largest_element(factors);
    if (largest >= bound) {
        return false;
    }
    /* Only a factor above 1 can make a weight overflow, so the others need not be read. */
    size_t rows = by_rows ? view.count : 1;
    size_t length = data->count / rows;
    for (size_t row = 0, first = 0; row <= rows; row++) {
        if (row < rows && (by_rows ? fabs(view_real(&view, row)) : largest) > 1) {
            continue;
        }
        if (first < row && !floats_are_below(context, data, first * length, row * length, bound)) {
            return false;
        }
        first = row + 1;
    }
    return data_find(context, product->value.data, keeps_digits, NULL, NULL);
}

Tensor *narrowed(Edit *edit, Tensor *wide, DType dtype)
{
    Tensor *narrow = edit_cast(edit, wide, dtype);
    if (!is_constant(narrow)) {
        edit_refuse(edit, "the new weights cannot be computed");
    }
    return edit_failed(edit) ? NULL : narrow;
}

Tensor *channel_vector(Edit *edit, const ChannelOperation *operation)
{
    const Data *data = operation->constant->value.data;
    int64_t length = (int64_t)data->count;
    Tensor *vector = widened(edit, operation->constant, data->dtype);
    if (data->rank != (operation->axis != 0)) {
        vector = edit_reshape(edit, vector, &length, operation->axis != 0);
    }
    if (operation->inverts) {
        vector = edit_unary(edit, operation->scales ? "Reciprocal" : "Neg", vector);
    }
    require_finite(edit, vector);
    if (operation->scales) {
        require_moderate_factor(edit, vector, data->dtype);
    } else {
        require_small_addend(edit, vector, data->dtype);
    }
    return vector;
}

Tensor *along_axis(Edit *edit, Tensor *vector, int axis)
{
    if (!vector || value_rank(&vector->value) == 0 || axis == -1) {
        return vector;
    }
    int64_t dims[LIMIT_RANK];
    for (int i = 0; i < -axis; i++) {
        dims[i] = i == 0 ? -1 : 1;
    }
    return edit_reshape(edit, vector, dims, (size_t)-axis);
}

Tensor *vector_of_length(Edit *edit, Tensor *vector, int64_t length)
{
    if (!vector || value_rank(&vector->value) > 0) {
        return vector;
    }
    Context *context = &edit_model(edit)->context;
    double *values = edit_scratch(edit, (size_t)length, sizeof *values);
    double value = 0;
    if (!values || !tensor_uniform(vector, &value)) {
        return NULL;
    }
    for (int64_t i = 0; i < length; i++) {
        values[i] = value;
    }
    return edit_constant_owned(edit,
                               data_from_reals(context, vector->value.dtype, 1, &length, values));
}

static bool has_steps(const Use *use)
{
    const Node *node = use->node;
    const Tensor *result = node_output(node, 0);
    return (result && result->value.kind == TYPE_TENSOR && !dtype_is_float(result->value.dtype) &&
            !node_is(node, "QuantizeLinear")) ||
           node_has_trait(node, OP_STEPS);
}

/* Whether one of the first few readers, across elementwise ops and moves, passes the test. */
static bool soon_reaches(const Tensor *tensor, bool (*test)(const Use *use))
{
    const Tensor *pending[READERS_FOLLOWED] = {tensor};
    size_t count = 1;
    size_t followed = 0;
    for (size_t next = 0; next < count; next++) {
        const Use *use = pending[next]->first_use;
        for (; use && followed < READERS_FOLLOWED - 1; use = use->next, followed++) {
            const Op *op = use->node ? analysis_op(use->node) : NULL;
            if (!op || (op->traits & OP_READS_SHAPE)) {
                continue;
            }
            if (test(use)) {
                return true;
            }
            if (((op->traits & (OP_ELEMENTWISE | OP_RESHAPES)) || op->moves) &&
                node_output(use->node, 0)) {
                pending[count++] = use->node->outputs[0];
            }
        }
    }
    return false;
}

bool is_sensitive_to_rounding(const Tensor *tensor)
{
    return soon_reaches(tensor, has_steps) || !tensor->value.from_data;
}

bool must_stay_whole(const Tensor *weight, const Tensor *result)
{
    View view;
    bool whole = soon_reaches(result, has_steps) && tensor_view(weight, &view);
    for (size_t i = 0; whole && i < view.count; i++) {
        whole = view_real(&view, i) == trunc(view_real(&view, i));
    }
    return whole;
}

static bool divides_by(const Use *use)
{
    double exponent = 0;
    if (node_is(use->node, "Pow") && use->index == 0) {
        return !tensor_uniform(node_input(use->node, 1), &exponent) || exponent < 0;
    }
    return node_is(use->node, "Reciprocal") || node_is(use->node, "BitCast") ||
           (node_is(use->node, "Div") && use->index == 1);
}

bool is_sensitive_to_sign_of_zero(const Tensor *tensor)
{
    return dtype_is_float(tensor->value.dtype) && soon_reaches(tensor, divides_by);
}

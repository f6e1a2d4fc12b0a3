/* Optional, OptionalHasElement and OptionalGetElement. */
#include "ops/families.h"
#include "ops/inference.h"

/* The type of what an empty optional would hold. */
static const Value *declared_content(Inference *call, const DeclaredType *type)
{
    Value *values = arena_new(call->scratch, 2, sizeof *values);
    if (!values || !type) {
        return NULL;
    }
    values[0] = (Value){.kind = type->kind, .dtype = type->dtype};
    if (type->kind == TYPE_SEQUENCE && type->inner) {
        values[1] = (Value){.kind = type->inner->kind, .dtype = type->inner->dtype};
        values[0].inner = &values[1];
    }
    return values;
}

static void infer_optional(Inference *call)
{
    const Value *content = infer_input(call, 0);
    const Attribute *type = node_attribute(call->node, "type");
    Value *output = &call->outputs[0];
    output->kind = TYPE_OPTIONAL;
    output->has_items = true;
    if (content) {
        Value outline = {
            content->kind,         content->dtype,        .has_shape = content->has_shape,
            .rank = content->rank, .dims = content->dims, .inner = content->inner};
        output->inner = arena_copy(call->scratch, &outline, 1, sizeof outline);
        output->items = content;
        output->item_count = 1;
    } else if (type && type->kind == ATTRIBUTE_TYPE && type->count == 1) {
        output->inner = declared_content(call, type->types[0]);
    }
}

/* Since opset 18 the two ops below also take a plain tensor or sequence. */
static bool is_plain(const Value *value)
{
    return value->kind == TYPE_TENSOR || value->kind == TYPE_SEQUENCE;
}

static void infer_has_element(Inference *call)
{
    const Value *input = infer_input(call, 0);
    infer_shape(call, 0, 0);
    if (!input || is_plain(input) || input->has_items) {
        uint8_t present = input && (is_plain(input) || input->item_count > 0);
        infer_set_data(call, 0,
                       data_from_elements(call->context, ONNXSURG_BOOL, 0, NULL, &present));
    }
}

static void infer_get_element(Inference *call)
{
    const Value *input = infer_input(call, 0);
    if (is_plain(input)) {
        call->outputs[0] = *input;
    } else if (input->has_items && input->item_count == 1) {
        call->outputs[0] = input->items[0];
    } else if (input->inner) {
        call->outputs[0] = *input->inner;
    }
}

static const Op ops[] = {
    {"Optional", infer_optional},
    {"OptionalGetElement", infer_get_element},
    {"OptionalHasElement", infer_has_element},
};

const OpFamily optional_family = {"", ops, COUNT_OF(ops)};

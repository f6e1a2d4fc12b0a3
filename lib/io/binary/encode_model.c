#include "io/binary/encoder.h"

static void encode_opsets(Encoder *encoder, uint32_t field, const Array *opsets)
{
    for (size_t i = 0; i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        Onnx__OperatorSetIdProto proto = ONNX__OPERATOR_SET_ID_PROTO__INIT;
        proto.domain = binary_name(opset->domain);
        proto.has_domain = proto.domain.len > 0 || !spelled(opset->notes, SPELLING_NO_DOMAIN);
        proto.version = opset->version;
        proto.has_version = proto.version != 0 || !spelled(opset->notes, SPELLING_NO_VALUE);
        Frame frame = output_open(encoder->output, field);
        output_add_message(encoder->output, &proto.base);
        encode_unparsed(encoder, opset->notes);
        output_close(encoder->output, frame);
    }
}

static void encode_port_names(Encoder *encoder, uint32_t field, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        encode_text(encoder, field, port->use.tensor->name);
    }
}

static void encode_function(Encoder *encoder, const Function *function)
{
    const Notes *notes = function->notes;
    Frame frame = output_open(encoder->output, FIELD_MODEL_FUNCTIONS);
    encode_text(encoder, FIELD_FUNCTION_NAME, function->name);
    encode_port_names(encoder, FIELD_FUNCTION_INPUT, &function->body->inputs);
    encode_port_names(encoder, FIELD_FUNCTION_OUTPUT, &function->body->outputs);
    for (size_t i = 0; i < function->parameters.count; i++) {
        encode_text(encoder, FIELD_FUNCTION_ATTRIBUTE, function->parameters.items[i]);
    }
    encode_nodes(encoder, FIELD_FUNCTION_NODE, function->body);
    encode_doc(encoder, FIELD_FUNCTION_DOC_STRING, notes);
    encode_opsets(encoder, FIELD_FUNCTION_OPSET_IMPORT, &function->opsets);
    encode_name(encoder, FIELD_FUNCTION_DOMAIN, function->domain,
                !spelled(notes, SPELLING_NO_DOMAIN));
    const Node *defaults = function->defaults;
    for (size_t i = 0; i < defaults->attribute_count; i++) {
        encode_attribute(encoder, FIELD_FUNCTION_ATTRIBUTE_PROTO, &defaults->attributes[i]);
    }
    encode_value_infos(encoder, FIELD_FUNCTION_VALUE_INFO, function->body);
    encode_name(encoder, FIELD_FUNCTION_OVERLOAD, function->overload,
                spelled(notes, SPELLING_EMPTY_OVERLOAD));
    encode_metadata(encoder, FIELD_FUNCTION_METADATA_PROPS, notes);
    encode_unparsed(encoder, notes);
    output_close(encoder->output, frame);
}

static void encode_header(Encoder *encoder)
{
    const Model *model = encoder->model;
    Onnx__ModelProto proto = ONNX__MODEL_PROTO__INIT;
    proto.has_ir_version = model->ir_version != 0;
    proto.ir_version = model->ir_version;
    proto.has_producer_name = model->producer_name != NULL;
    proto.producer_name = binary_name(model->producer_name);
    proto.has_producer_version = model->producer_version != NULL;
    proto.producer_version = binary_name(model->producer_version);
    proto.has_domain = model->domain != NULL;
    proto.domain = binary_name(model->domain);
    proto.has_model_version = model->model_version || spelled(model->notes, SPELLING_ZERO_VERSION);
    proto.model_version = model->model_version;
    output_add_message(encoder->output, &proto.base);
    encode_doc(encoder, FIELD_MODEL_DOC_STRING, model->notes);
}

Status encode_model(Model *model, const ExternalPlan *plan, Output *output)
{
    Encoder encoder = {.model = model, .output = output, .plan = plan};
    arena_init(&encoder.scratch, &model->context);
    encode_header(&encoder);
    encode_graph(&encoder, FIELD_MODEL_GRAPH, model->graph);
    encode_opsets(&encoder, FIELD_MODEL_OPSET_IMPORT, &model->opsets);
    encode_metadata(&encoder, FIELD_MODEL_METADATA_PROPS, model->notes);
    for (size_t i = 0; i < model->functions.count; i++) {
        encode_function(&encoder, model->functions.items[i]);
    }
    encode_unparsed(&encoder, model->notes);
    arena_free(&encoder.scratch);
    return model->context.failure;
}

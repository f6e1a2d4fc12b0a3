#include "io/binary/encoder.h"

static void encode_opsets(Encoder *encoder, uint32_t field, const Array *opsets)
{
    for (size_t i = 0; i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        Frame frame = output_open(encoder->output, field);
        encode_name(encoder, FIELD_OPERATOR_SET_ID_DOMAIN, opset->domain,
                    !spelled(opset->notes, SPELLING_NO_DOMAIN));
        if (opset->version != 0 || !spelled(opset->notes, SPELLING_NO_VALUE)) {
            output_add_integer(encoder->output, FIELD_OPERATOR_SET_ID_VERSION, opset->version);
        }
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
    if (model->ir_version != 0) {
        output_add_integer(encoder->output, FIELD_MODEL_IR_VERSION, model->ir_version);
    }
    encode_text(encoder, FIELD_MODEL_PRODUCER_NAME, model->producer_name);
    encode_text(encoder, FIELD_MODEL_PRODUCER_VERSION, model->producer_version);
    encode_text(encoder, FIELD_MODEL_DOMAIN, model->domain);
    if (model->model_version != 0 || spelled(model->notes, SPELLING_ZERO_VERSION)) {
        output_add_integer(encoder->output, FIELD_MODEL_MODEL_VERSION, model->model_version);
    }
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

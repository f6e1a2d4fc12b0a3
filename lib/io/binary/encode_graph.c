#include "io/binary/encoder.h"
#include "io/writable.h"

static void encode_operands(Encoder *encoder, const Node *node)
{
    for (size_t i = 0; i < node->input_count; i++) {
        const Tensor *input = node->inputs[i].tensor;
        encode_name(encoder, FIELD_NODE_INPUT, input ? input->name : NULL, true);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        encode_name(encoder, FIELD_NODE_OUTPUT, output ? output->name : NULL, true);
    }
}

void encode_nodes(Encoder *encoder, uint32_t field, const Graph *graph)
{
    for (const Node *node = graph->first_node; node; node = node->next) {
        const Notes *notes = node->notes;
        Frame frame = output_open(encoder->output, field);
        encode_operands(encoder, node);
        encode_name(encoder, FIELD_NODE_NAME, node->name, spelled(notes, SPELLING_EMPTY_NAME));
        encode_text(encoder, FIELD_NODE_OP_TYPE, node->op);
        for (size_t i = 0; i < node->attribute_count; i++) {
            encode_attribute(encoder, FIELD_NODE_ATTRIBUTE, &node->attributes[i]);
        }
        encode_doc(encoder, FIELD_NODE_DOC_STRING, notes);
        encode_name(encoder, FIELD_NODE_DOMAIN, node->domain,
                    spelled(notes, SPELLING_EMPTY_DOMAIN));
        encode_name(encoder, FIELD_NODE_OVERLOAD, node->overload,
                    spelled(notes, SPELLING_EMPTY_OVERLOAD));
        encode_metadata(encoder, FIELD_NODE_METADATA_PROPS, notes);
        encode_unparsed(encoder, notes);
        output_close(encoder->output, frame);
    }
}

static void encode_declaration(Encoder *encoder, uint32_t field, Name name,
                               const Declaration *declaration)
{
    Frame frame = output_open(encoder->output, field);
    encode_text(encoder, FIELD_VALUE_INFO_NAME, name);
    encode_type_field(encoder->output, FIELD_VALUE_INFO_TYPE, declaration->type);
    encode_doc(encoder, FIELD_VALUE_INFO_DOC_STRING, declaration->notes);
    encode_metadata(encoder, FIELD_VALUE_INFO_METADATA_PROPS, declaration->notes);
    encode_unparsed(encoder, declaration->notes);
    output_close(encoder->output, frame);
}

static void encode_ports(Encoder *encoder, uint32_t field, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        encode_declaration(encoder, field, port->use.tensor->name, &port->declaration);
    }
}

void encode_value_infos(Encoder *encoder, uint32_t field, const Graph *graph)
{
    List tensors = {0};
    graph_list_value_infos(graph, &tensors);
    for (size_t i = 0; i < tensors.count; i++) {
        const Tensor *tensor = tensors.items[i];
        encode_declaration(encoder, field, tensor->name, tensor->value_info);
    }
    list_free(&encoder->model->context, &tensors);
}

static void encode_initializers(Encoder *encoder, const Graph *graph, bool sparse)
{
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer && tensor_is_sparse(tensor) == sparse) {
            encode_initializer(encoder, tensor);
        }
    }
}

void encode_graph(Encoder *encoder, uint32_t field, const Graph *graph)
{
    Frame frame = output_open(encoder->output, field);
    encode_nodes(encoder, FIELD_GRAPH_NODE, graph);
    encode_name(encoder, FIELD_GRAPH_NAME, graph->name, spelled(graph->notes, SPELLING_EMPTY_NAME));
    encode_initializers(encoder, graph, false);
    encode_doc(encoder, FIELD_GRAPH_DOC_STRING, graph->notes);
    encode_ports(encoder, FIELD_GRAPH_INPUT, &graph->inputs);
    encode_ports(encoder, FIELD_GRAPH_OUTPUT, &graph->outputs);
    encode_value_infos(encoder, FIELD_GRAPH_VALUE_INFO, graph);
    encode_initializers(encoder, graph, true);
    encode_metadata(encoder, FIELD_GRAPH_METADATA_PROPS, graph->notes);
    encode_unparsed(encoder, graph->notes);
    output_close(encoder->output, frame);
}

#include "io/quantization_annotations.h"

#include "io/binary/output.h"
#include "io/binary/wire.h"
#include "ir/declared.h"
#include "ir/graph.h"

/* Of a TensorAnnotation. */
enum {
    FIELD_ANNOTATION_TENSOR_NAME = 1,
    FIELD_ANNOTATION_PARAMETERS = 2
};

typedef struct Translation {
    const Graph *graph;
    Map tensors;    /* By their annotated name. Of two, as after a merge, the older. */
    Cloner *cloner; /* NULL unless the annotations go to another graph. */
    Graph *destination;
    Output output;
} Translation;

static Bytes unparsed_fields(const Graph *graph)
{
    return graph->notes ? graph->notes->unparsed : (Bytes){0};
}

static Name known_name(const Graph *graph, Bytes name)
{
    return names_find(&graph->model->names, name.data, name.size);
}

static void mark(Graph *graph, Bytes message, uint32_t field, bool is_parameter)
{
    Bytes name;
    Tensor *tensor = wire_find(&message, field, &name)
                         ? graph_find_tensor(graph, known_name(graph, name))
                         : NULL;
    if (tensor) {
        tensor->annotated_name = tensor->name;
        tensor->is_quantization_parameter |= is_parameter;
    }
}

static void mark_named_tensors(Graph *graph)
{
    Bytes rest = unparsed_fields(graph);
    for (Bytes annotation; wire_find(&rest, FIELD_GRAPH_QUANTIZATION_ANNOTATION, &annotation);) {
        mark(graph, annotation, FIELD_ANNOTATION_TENSOR_NAME, false);
        for (Bytes entry; wire_find(&annotation, FIELD_ANNOTATION_PARAMETERS, &entry);) {
            mark(graph, entry, FIELD_STRING_STRING_ENTRY_VALUE, true);
        }
    }
}

void quantization_annotations_resolve(Model *model)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        mark_named_tensors(graph);
    }
}

/* A rewrite's result takes over the name of what it replaces, and with it the annotation. */
static Tensor *find_annotated(const Translation *translation, Bytes text)
{
    Name name = known_name(translation->graph, text);
    Tensor *marked = name ? map_get(&translation->tensors, name_id(name)) : NULL;
    return marked || !name ? marked : graph_tensors_named(translation->graph, name);
}

static Tensor *copy_of(Translation *translation, const Tensor *tensor)
{
    Tensor *copy = cloner_lookup(translation->cloner, tensor);
    if (!copy && tensor->is_initializer) {
        copy = clone_tensor(translation->cloner, tensor, translation->destination);
    }
    return copy;
}

/* Copies a message, with the present name of the tensor that its field `number` names. */
static void translate_message(Translation *translation, Bytes message, uint32_t number)
{
    Output *output = &translation->output;
    for (Field field; wire_next(&message, &field);) {
        bool is_name = field.type == WIRE_SIZED && field.number == number;
        Tensor *tensor = is_name ? find_annotated(translation, field.payload) : NULL;
        if (tensor && translation->cloner) {
            tensor = copy_of(translation, tensor);
        }
        if (tensor) {
            output_add_field(output, number, (Bytes){tensor->name, name_size(tensor->name)});
        } else if (field.type == WIRE_SIZED && field.number == FIELD_ANNOTATION_PARAMETERS &&
                   number == FIELD_ANNOTATION_TENSOR_NAME) {
            Frame frame = output_open(output, field.number);
            translate_message(translation, field.payload, FIELD_STRING_STRING_ENTRY_VALUE);
            output_close(output, frame);
        } else {
            output_add(output, field.whole);
        }
    }
    output_add(output, message);
}

static bool was_copied(const Translation *translation, Bytes annotation)
{
    Bytes name;
    const Tensor *tensor = wire_find(&annotation, FIELD_ANNOTATION_TENSOR_NAME, &name)
                               ? find_annotated(translation, name)
                               : NULL;
    return tensor && cloner_lookup(translation->cloner, tensor);
}

static void translate_fields(Translation *translation)
{
    Bytes rest = unparsed_fields(translation->graph);
    for (Field field; wire_next(&rest, &field);) {
        bool is_annotation =
            field.type == WIRE_SIZED && field.number == FIELD_GRAPH_QUANTIZATION_ANNOTATION;
        if (is_annotation && (!translation->cloner || was_copied(translation, field.payload))) {
            Frame frame = output_open(&translation->output, field.number);
            translate_message(translation, field.payload, FIELD_ANNOTATION_TENSOR_NAME);
            output_close(&translation->output, frame);
        } else if (!translation->cloner) {
            output_add(&translation->output, field.whole);
        }
    }
}

static Status translate(const Graph *graph, Cloner *cloner, Graph *destination)
{
    Model *model = destination->model;
    Translation translation = {graph, .cloner = cloner, .destination = destination};
    output_init(&translation.output, &model->context);
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->annotated_name &&
            !map_get(&translation.tensors, name_id(tensor->annotated_name))) {
            map_put(&model->context, &translation.tensors, name_id(tensor->annotated_name), tensor);
        }
    }
    if (cloner) {
        output_add(&translation.output, unparsed_fields(destination));
    }
    translate_fields(&translation);
    Notes notes = destination->notes ? *destination->notes : (Notes){0};
    notes.unparsed = output_bytes(&translation.output);
    Status status = notes_copy(model, &notes, &destination->notes);
    output_free(&translation.output);
    map_free(&model->context, &translation.tensors);
    return status;
}

static bool has_renamed_tensor(const Graph *graph)
{
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->annotated_name && tensor->annotated_name != tensor->name) {
            return true;
        }
    }
    return false;
}

static void mark_afresh(Graph *graph)
{
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        tensor->annotated_name = NULL;
        tensor->is_quantization_parameter = false;
    }
    mark_named_tensors(graph);
}

Status quantization_annotations_follow_renames(Model *model)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (unparsed_fields(graph).size > 0 && has_renamed_tensor(graph)) {
            TRY(translate(graph, NULL, graph));
            mark_afresh(graph);
        }
    }
    return ONNXSURG_OK;
}

Status quantization_annotations_copy(Cloner *cloner, const Graph *original, Graph *graph)
{
    if (unparsed_fields(original).size > 0) {
        TRY(translate(original, cloner, graph));
        mark_afresh(graph);
    }
    return ONNXSURG_OK;
}

/* A denotation says what a tensor or an axis means, which a new size or element type leaves true.
 */
#include "io/binary/encode.h"
#include "io/binary/wire.h"
#include "io/writable.h"
#include "ir/graph.h"

/* The field that leads from a message to the next on the way to the dimensions, by depth. */
static const uint32_t WAY_TO_DIMS[] = {FIELD_TYPE_TENSOR_TYPE, FIELD_TYPE_TENSOR_SHAPE,
                                       FIELD_TENSOR_SHAPE_DIM};

static void copy_field(Output *output, Bytes message, uint32_t number)
{
    Bytes payload;
    if (wire_find(&message, number, &payload)) {
        output_add_field(output, number, payload);
    }
}

/* Copies a message of the new type, and gives each dimension the denotation of the old one. */
static void add_axis_denotations(Output *output, Bytes message, Bytes old, size_t depth)
{
    if (depth == COUNT_OF(WAY_TO_DIMS)) {
        output_add(output, message);
        copy_field(output, old, FIELD_TENSOR_SHAPE_DIMENSION_DENOTATION);
        return;
    }
    for (Field field; wire_next(&message, &field);) {
        Bytes old_child;
        if (field.number == WAY_TO_DIMS[depth] && wire_find(&old, field.number, &old_child)) {
            Frame frame = output_open(output, field.number);
            add_axis_denotations(output, field.payload, old_child, depth + 1);
            output_close(output, frame);
        } else {
            output_add(output, field.whole);
        }
    }
}

static bool lacks_denotations(const Declaration *declaration)
{
    return declaration && declaration->denoted && declaration->type &&
           declaration->type->encoded.size == 0;
}

static const DeclaredType *with_denotations(Model *model, const Declaration *declaration)
{
    const DeclaredType *old = declaration->denoted;
    DeclaredType type = *declaration->type;
    Output plain;
    Output rich;
    output_init(&plain, &model->context);
    output_init(&rich, &model->context);
    encode_type(&plain, &type);
    add_axis_denotations(&rich, output_bytes(&plain),
                         old->rank == type.rank ? old->encoded : (Bytes){0}, 0);
    copy_field(&rich, old->encoded, FIELD_TYPE_DENOTATION);
    Bytes bytes = output_bytes(&rich);
    type.encoded = (Bytes){arena_copy(&model->arena, bytes.data, bytes.size, 1), bytes.size};
    output_free(&plain);
    output_free(&rich);
    const DeclaredType *copy = arena_copy(&model->arena, &type, 1, sizeof type);
    return model->context.failure ? declaration->type : copy;
}

static void restore_ports(Model *model, const List *ports)
{
    for (size_t i = 0; i < ports->count; i++) {
        Declaration *declaration = &((Port *)ports->items[i])->declaration;
        if (lacks_denotations(declaration)) {
            declaration->type = with_denotations(model, declaration);
        }
    }
}

static void restore_value_info(Model *model, Tensor *tensor)
{
    Declaration *copy = arena_copy(&model->arena, tensor->value_info, 1, sizeof *copy);
    if (copy) {
        copy->type = with_denotations(model, copy);
        tensor->value_info = copy;
    }
}

Status model_restore_denotations(Model *model)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        restore_ports(model, &graph->inputs);
        restore_ports(model, &graph->outputs);
        for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (lacks_denotations(tensor->value_info)) {
                restore_value_info(model, tensor);
            }
        }
    }
    return model->context.failure;
}

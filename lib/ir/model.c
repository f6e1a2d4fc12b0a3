#include "ir/model.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "ir/graph.h"
#include "ir/links.h"

/* The library's only mutable global: it tells the handles of one model from another's. */
static _Atomic uint32_t last_tag;

static uint32_t next_tag(void)
{
    uint32_t tag = 0;
    while (tag == 0) {
        tag = atomic_fetch_add(&last_tag, 1) + 1;
    }
    return tag;
}

Model *model_new(const onnxsurg_allocator *allocator)
{
    Context context;
    context_init(&context, allocator);
    Model *model = memory_new(&context, 1, sizeof *model);
    if (!model) {
        return NULL;
    }
    model->context = context;
    arena_init(&model->arena, &model->context);
    arena_init(&model->node_arena, &model->context);
    arena_init(&model->tensor_arena, &model->context);
    names_init(&model->names, &model->context);
    names_init(&model->texts, &model->context);
    model->tag = next_tag();
    model->schema_epoch = 1;
    model->all_stale = true;
    model->empty_name = model_name(model, "");
    model->graph = model->empty_name ? graph_new(model, model->empty_name) : NULL;
    if (!model->graph) {
        model_free(model);
        return NULL;
    }
    return model;
}

static void release_attribute_data(const Node *node)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        AttributeKind kind = node->attributes[i].kind;
        if (kind == ATTRIBUTE_TENSOR || kind == ATTRIBUTE_TENSORS) {
            attribute_release(&node->attributes[i]);
        }
    }
}

void object_release(Model *model, Object *object)
{
    if (object->kind == OBJECT_NODE) {
        release_attribute_data((Node *)object);
    } else if (object->kind == OBJECT_TENSOR) {
        Tensor *tensor = (Tensor *)object;
        data_release(tensor->initializer.data);
        value_clear(&tensor->value);
    } else {
        Graph *graph = (Graph *)object;
        list_free(&model->context, &graph->inputs);
        list_free(&model->context, &graph->outputs);
    }
}

void model_free(Model *model)
{
    if (!model) {
        return;
    }
    Context *context = &model->context;
    for (size_t i = 0; i < model->objects.count; i++) {
        object_release(model, model->objects.items[i]);
    }

    /* After the tensors: their values point into its memory. */
    if (model->analysis) {
        model->free_analysis(model->analysis);
    }
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        array_free(context, &function->opsets);
        list_free(context, &function->parameters);
    }
    list_free(context, &model->objects);
    list_free(context, &model->functions);
    map_free(context, &model->function_index);
    array_free(context, &model->by_name);
    array_free(context, &model->opsets);
    array_free(context, &model->data_files);
    array_free(context, &model->saved_files);
    map_free(context, &model->scoped_names);
    names_free(&model->names);
    names_free(&model->texts);
    arena_free(&model->arena);
    arena_free(&model->node_arena);
    arena_free(&model->tensor_arena);
    memory_free(context, model);
}

void model_reserve(Model *model, size_t count)
{
    /* A node and its output are two objects with two names. Edits add more. */
    size_t extra = count * 5 / 2;
    names_reserve(&model->names, extra);
    list_reserve(&model->context, &model->names.by_id, extra);
    list_reserve(&model->context, &model->objects, extra);
    array_reserve(&model->context, &model->by_name, extra, sizeof(NamedObjects));
}

Name model_name(Model *model, const char *text)
{
    return names_intern(&model->names, text, text ? strlen(text) : 0);
}

Name model_format_name(Model *model, const char *format, ...)
{
    Text text = {.context = &model->context};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    Name name = text.failed ? NULL : model_name(model, text_string(&text));
    text_free(&text);
    return name;
}

Name model_import_name(Model *model, Name name)
{
    return names_import(&model->names, name);
}

Status model_add_data_file(Model *model, const char *location, const char *path)
{
    DataFile file = {model_name(model, location), model_name(model, path)};
    TRY(model->context.failure);
    DataFile *slot = array_push(&model->context, &model->data_files, sizeof *slot);
    if (slot) {
        *slot = file;
        model->has_unloaded_files = model->has_unloaded_files || !path[0];
    }
    return model->context.failure;
}

Status model_import_data_files(Model *model, const Model *other)
{
    const DataFile *files = other->data_files.items;
    for (size_t i = 0; i < other->data_files.count; i++) {
        TRY(model_add_data_file(model, files[i].location, files[i].path));
    }
    return ONNXSURG_OK;
}

Tensor *model_tensors_named(const Model *model, Name name)
{
    const NamedObjects *named = name ? named_objects(model, name) : NULL;
    return named ? named->tensors : NULL;
}

Node *model_nodes_named(const Model *model, Name name)
{
    const NamedObjects *named = name ? named_objects(model, name) : NULL;
    return named ? named->nodes : NULL;
}

static bool is_taken(const Model *model, Name name, ObjectKind kind)
{
    if (kind == OBJECT_NODE) {
        return model_nodes_named(model, name) != NULL;
    }
    return model_tensors_named(model, name) != NULL;
}

static Name fresh_name(Model *model, const char *hint, ObjectKind kind)
{
    Name stem = model_name(model, hint && hint[0] ? hint : "unnamed");
    if (!stem || !is_taken(model, stem, kind)) {
        return stem;
    }
    Text text = {.context = &model->context};
    Name name = stem;
    while (name && is_taken(model, name, kind)) {
        text_clear(&text);
        text_add(&text, stem);
        text_add(&text, "_");
        text_add_count(&text, ++named_objects(model, stem)->last_suffix);
        name = text.failed ? NULL : names_intern(&model->names, text.bytes, text.size);
    }
    text_free(&text);
    return name;
}

Name model_fresh_tensor_name(Model *model, const char *hint)
{
    return fresh_name(model, hint, OBJECT_TENSOR);
}

Name model_fresh_node_name(Model *model, const char *hint)
{
    return fresh_name(model, hint, OBJECT_NODE);
}

Tensor *model_find_tensor(const Model *model, const char *name)
{
    Name interned = names_find(&model->names, name, strlen(name));
    Tensor *in_main = interned ? graph_find_tensor(model->graph, interned) : NULL;
    return in_main ? in_main : model_tensors_named(model, interned);
}

Node *model_find_node(const Model *model, const char *name)
{
    Node *found = NULL;
    Node *node = model_nodes_named(model, names_find(&model->names, name, strlen(name)));

    /* The newest comes first, and the oldest is wanted. */
    for (; node; node = node->next_namesake) {
        if (!found || node->graph == model->graph || found->graph != model->graph) {
            found = node;
        }
    }
    return found;
}

uint64_t object_handle(const Model *model, const Object *object)
{
    return object ? (uint64_t)model->tag << 32 | object->id : 0;
}

Status model_resolve(const Model *model, uint64_t handle, ObjectKind kind, Object **object)
{
    static const char *const kinds[] = {"graph", "node", "tensor"};
    uint32_t id = (uint32_t)handle;
    if (handle == 0) {
        return FAIL(ONNXSURG_ERROR_HANDLE, "the %s handle is null", kinds[kind]);
    }
    if (handle >> 32 != model->tag || id >= model->objects.count) {
        return FAIL(ONNXSURG_ERROR_HANDLE, "the %s handle is from another model", kinds[kind]);
    }
    Object *found = model->objects.items[id];
    if (found->kind != kind) {
        return FAIL(ONNXSURG_ERROR_HANDLE, "the handle names a %s, not a %s", kinds[found->kind],
                    kinds[kind]);
    }
    if (found->removed) {
        return FAIL(ONNXSURG_ERROR_HANDLE, "the %s has been removed", kinds[kind]);
    }
    *object = found;
    return ONNXSURG_OK;
}

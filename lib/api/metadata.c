#include <onnxsurg/metadata.h>

#include "api/call.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"

uint64_t onnxsurg_model_id(const Model *model)
{
    /* No object has the last number. */
    return model ? (uint64_t)model->tag << 32 | UINT32_MAX : 0;
}

/* NULL stands for the model. */
static Status resolve_owner(const Model *model, uint64_t owner, Object **object)
{
    REQUIRE(model);
    *object = NULL;
    if (owner == onnxsurg_model_id(model) ||
        model_resolve(model, owner, OBJECT_NODE, object) == ONNXSURG_OK ||
        model_resolve(model, owner, OBJECT_TENSOR, object) == ONNXSURG_OK ||
        model_resolve(model, owner, OBJECT_GRAPH, object) == ONNXSURG_OK) {
        return ONNXSURG_OK;
    }
    return FAIL(ONNXSURG_ERROR_HANDLE, "the owner has been removed, or is not of this model");
}

/* NULL for a tensor whose only place for notes is its value_info. */
static const Notes **tensor_notes_place(Tensor *tensor)
{
    if (tensor->input && !tensor->graph->function) {
        return &tensor->input->declaration.notes;
    }
    for (const Use *use = tensor->first_use; use && tensor->output_count > 0; use = use->next) {
        if (!use->node && !tensor->graph->function) {
            return &use_port(use)->declaration.notes;
        }
    }
    return tensor->is_initializer ? &tensor->initializer.notes : NULL;
}

static const Notes **notes_place(Object *object)
{
    if (object->kind == OBJECT_NODE) {
        return &((Node *)object)->notes;
    }
    if (object->kind == OBJECT_TENSOR) {
        return tensor_notes_place((Tensor *)object);
    }
    Graph *graph = (Graph *)object;
    return graph->function ? &graph->function->notes : &graph->notes;
}

static const Notes *notes_of(const Model *model, Object *object)
{
    const Notes *const *place = object ? notes_place(object) : &model->notes;
    if (place) {
        return *place;
    }
    const Declaration *value_info = ((Tensor *)object)->value_info;
    return value_info ? value_info->notes : NULL;
}

static Status store_notes(Model *model, Object *object, const Notes *notes)
{
    const Notes **place = object ? notes_place(object) : &model->notes;
    if (place) {
        *place = notes;
        return ONNXSURG_OK;
    }

    Tensor *tensor = (Tensor *)object;
    Declaration *value_info = arena_new(&model->arena, 1, sizeof *value_info);
    if (!value_info) {
        return finish_failed(model);
    }
    if (tensor->value_info) {
        *value_info = *tensor->value_info;
    }
    value_info->notes = notes;
    tensor->value_info = value_info;
    return ONNXSURG_OK;
}

static Status read_notes(const Model *model, uint64_t owner, const Notes **notes)
{
    static const Notes none = {0};
    Object *object = NULL;
    TRY(resolve_owner(model, owner, &object));

    const Notes *own = notes_of(model, object);
    *notes = own ? own : &none;
    return ONNXSURG_OK;
}

Status onnxsurg_metadata_doc(const Model *model, uint64_t owner, const char **doc)
{
    const Notes *notes = NULL;
    REQUIRE(doc);
    TRY(read_notes(model, owner, &notes));
    *doc = or_empty(notes->doc);
    return ONNXSURG_OK;
}

Status onnxsurg_metadata_set_doc(Model *model, uint64_t owner, const char *doc)
{
    Object *object = NULL;
    TRY(resolve_owner(model, owner, &object));

    const Notes *notes = notes_of(model, object);
    TRY(finish(model, notes_set_doc(model, &notes, doc)));
    return store_notes(model, object, notes);
}

Status onnxsurg_metadata_count(const Model *model, uint64_t owner, size_t *count)
{
    const Notes *notes = NULL;
    REQUIRE(count);
    TRY(read_notes(model, owner, &notes));
    *count = notes->metadata_count;
    return ONNXSURG_OK;
}

Status onnxsurg_metadata_entry(const Model *model, uint64_t owner, size_t index, const char **key,
                               const char **value)
{
    const Notes *notes = NULL;
    REQUIRE(key);
    REQUIRE(value);
    TRY(read_notes(model, owner, &notes));
    if (index >= notes->metadata_count) {
        return check_index(index, notes->metadata_count, "metadata entry");
    }
    *key = or_empty(notes->metadata[index].key);
    *value = or_empty(notes->metadata[index].value);
    return ONNXSURG_OK;
}

Status onnxsurg_metadata_value(const Model *model, uint64_t owner, const char *key,
                               const char **value)
{
    const Notes *notes = NULL;
    REQUIRE(key);
    REQUIRE(value);
    TRY(read_notes(model, owner, &notes));
    *value = notes_metadata(notes, key);
    return ONNXSURG_OK;
}

Status onnxsurg_metadata_set(Model *model, uint64_t owner, const char *key, const char *value)
{
    Object *object = NULL;
    REQUIRE(key);
    TRY(resolve_owner(model, owner, &object));

    const Notes *notes = notes_of(model, object);
    TRY(finish(model, notes_set_metadata(model, &notes, key, value)));
    return store_notes(model, object, notes);
}

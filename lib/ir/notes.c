/* Doc strings and metadata. Notes are shared, so each change makes a copy. */
#include <string.h>

#include "ir/declared.h"
#include "ir/model.h"

/* Points `*notes` at a copy of `changed`, unless anything on the way to it has failed. */
static Status publish(Model *model, const Notes *changed, const Notes **notes)
{
    const Notes *copy = arena_copy(&model->arena, changed, 1, sizeof *changed);
    TRY(model->context.failure);
    *notes = copy;
    return ONNXSURG_OK;
}

Status notes_copy(Model *model, const Notes *notes, const Notes **copy)
{
    if (!notes) {
        *copy = NULL;
        return ONNXSURG_OK;
    }
    Notes own = *notes;
    Property *metadata = arena_new(&model->arena, notes->metadata_count, sizeof *metadata);
    for (size_t i = 0; metadata && i < notes->metadata_count; i++) {
        metadata[i].key = names_import(&model->texts, notes->metadata[i].key);
        metadata[i].value = names_import(&model->texts, notes->metadata[i].value);
        metadata[i].unparsed = names_import(&model->texts, notes->metadata[i].unparsed);
    }
    own.metadata = metadata;
    own.doc = names_import(&model->texts, notes->doc);
    own.unparsed.data = arena_copy(&model->arena, notes->unparsed.data, notes->unparsed.size, 1);
    return publish(model, &own, copy);
}

static bool has_key(const Property *property, const char *key)
{
    return strcmp(property->key ? property->key : "", key) == 0;
}

Name notes_metadata(const Notes *notes, const char *key)
{
    for (size_t i = 0; notes && i < notes->metadata_count; i++) {
        if (has_key(&notes->metadata[i], key)) {
            return notes->metadata[i].value;
        }
    }
    return NULL;
}

Status notes_set_doc(Model *model, const Notes **notes, const char *doc)
{
    Notes changed = *notes ? **notes : (Notes){0};
    changed.doc = doc ? model_name(model, doc) : NULL;
    return publish(model, &changed, notes);
}

Status notes_set_metadata(Model *model, const Notes **notes, const char *key, const char *value)
{
    Notes changed = *notes ? **notes : (Notes){0};
    Property *metadata = arena_new(&model->arena, changed.metadata_count + 1, sizeof *metadata);
    if (!metadata) {
        return context_out_of_memory(&model->context);
    }
    Property entry = {model_name(model, key), model_name(model, value)};
    bool pending = value != NULL;
    size_t count = 0;
    for (size_t i = 0; i < changed.metadata_count; i++) {
        if (!has_key(&changed.metadata[i], key)) {
            metadata[count++] = changed.metadata[i];
        } else if (pending) {
            metadata[count++] = entry;
            pending = false;
        }
    }
    if (pending) {
        metadata[count++] = entry;
    }
    changed.metadata = metadata;
    changed.metadata_count = count;
    return publish(model, &changed, notes);
}

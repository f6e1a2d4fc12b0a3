/* Objects never move, so a snapshot is a copy of their bytes, and of the lists that they own. */
#include "ir/snapshot.h"

#include "ir/links.h"
#include "ir/model.h"

typedef struct SavedBytes {
    void *home;
    const void *copy;
    size_t size;
} SavedBytes;

/* Either home is set. The copy takes the place of the live one, so that restoring allocates
 * nothing. */
typedef struct SavedList {
    Array *array_home;
    List *list_home;
    Array copy;
} SavedList;

struct Snapshot {
    Model *model;
    size_t object_count;
    Arena copies;
    Array bytes; /* SavedBytes */
    Array lists; /* SavedList */
    List data;   /* Data: a reference for each that the objects hold. */
};

static void save_bytes(Snapshot *snapshot, void *home, size_t count, size_t size)
{
    const void *copy = count > 0 ? arena_copy(&snapshot->copies, home, count, size) : NULL;
    if (copy) {
        array_append(&snapshot->model->context, &snapshot->bytes,
                     &(SavedBytes){home, copy, count * size}, sizeof(SavedBytes));
    }
}

static void save_items(Snapshot *snapshot, SavedList list, const void *items, size_t count,
                       size_t size)
{
    Context *context = &snapshot->model->context;
    SavedList *saved = array_push(context, &snapshot->lists, sizeof *saved);
    if (!saved) {
        return;
    }
    *saved = list;
    if (count > 0 && array_reserve(context, &saved->copy, count, size)) {
        memcpy(saved->copy.items, items, count * size);
        saved->copy.count = count;
    }
}

static void save_array(Snapshot *snapshot, Array *array, size_t size)
{
    save_items(snapshot, (SavedList){.array_home = array}, array->items, array->count, size);
}

static void save_list(Snapshot *snapshot, List *list)
{
    save_items(snapshot, (SavedList){.list_home = list}, list->items, list->count, sizeof(void *));
}

static void save_data(Snapshot *snapshot, Data *data)
{
    if (data && list_push(&snapshot->model->context, &snapshot->data, data)) {
        data_retain(data);
    }
}

static void save_node(Snapshot *snapshot, Node *node)
{
    save_bytes(snapshot, node, 1, sizeof *node);
    save_bytes(snapshot, node->inputs, node->input_capacity, sizeof *node->inputs);
    save_bytes(snapshot, node->outputs, node->output_capacity, sizeof *node->outputs);
    save_bytes(snapshot, node->attributes, node->attribute_count, sizeof *node->attributes);
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        bool has_data = attribute->kind == ATTRIBUTE_TENSOR || attribute->kind == ATTRIBUTE_TENSORS;
        for (size_t j = 0; has_data && j < attribute->count; j++) {
            save_data(snapshot, attribute->tensors[j].data);
        }
    }
}

static void save_ports(Snapshot *snapshot, List *ports)
{
    save_list(snapshot, ports);
    for (size_t i = 0; i < ports->count; i++) {
        save_bytes(snapshot, ports->items[i], 1, sizeof(Port));
    }
}

static void save_object(Snapshot *snapshot, Object *object)
{
    if (object->kind == OBJECT_NODE) {
        save_node(snapshot, (Node *)object);
    } else if (object->kind == OBJECT_TENSOR) {
        save_bytes(snapshot, object, 1, sizeof(Tensor));
        save_data(snapshot, ((Tensor *)object)->initializer.data);
    } else {
        save_bytes(snapshot, object, 1, sizeof(Graph));
        save_ports(snapshot, &((Graph *)object)->inputs);
        save_ports(snapshot, &((Graph *)object)->outputs);
    }
}

static void save_header(Snapshot *snapshot)
{
    Model *model = snapshot->model;
    save_array(snapshot, &model->by_name, sizeof(NamedObjects));
    save_array(snapshot, &model->opsets, sizeof(Opset));
    save_list(snapshot, &model->functions);
    save_bytes(snapshot, &model->newest_graph, 1, sizeof(Graph *));
    save_bytes(snapshot, &model->ir_version, 1, sizeof model->ir_version);
    save_bytes(snapshot, &model->notes, 1, sizeof(Notes *));
    save_bytes(snapshot, &model->order_stale, 1, sizeof model->order_stale);
    save_bytes(snapshot, &model->first_stale, 1, sizeof(Node *));
    save_bytes(snapshot, &model->first_stale_tensor, 1, sizeof(Tensor *));
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        save_bytes(snapshot, function, 1, sizeof *function);
        save_array(snapshot, &function->opsets, sizeof(Opset));
        save_list(snapshot, &function->parameters);
    }
}

static void snapshot_discard(Snapshot *snapshot)
{
    Context *context = &snapshot->model->context;
    SavedList *lists = snapshot->lists.items;
    for (size_t i = 0; i < snapshot->lists.count; i++) {
        array_free(context, &lists[i].copy);
    }
    for (size_t i = 0; i < snapshot->data.count; i++) {
        data_release(snapshot->data.items[i]);
    }
    list_free(context, &snapshot->data);
    array_free(context, &snapshot->lists);
    array_free(context, &snapshot->bytes);
    arena_free(&snapshot->copies);
    memory_free(context, snapshot);
}

Snapshot *snapshot_take(Model *model)
{
    Snapshot *snapshot = memory_new(&model->context, 1, sizeof *snapshot);
    if (!snapshot) {
        return NULL;
    }
    snapshot->model = model;
    snapshot->object_count = model->objects.count;
    arena_init(&snapshot->copies, &model->context);
    save_header(snapshot);
    for (size_t id = 0; id < model->objects.count && !model->context.failure; id++) {
        save_object(snapshot, model->objects.items[id]);
    }
    if (model->context.failure) {
        snapshot_discard(snapshot);
        return NULL;
    }
    return snapshot;
}

/* Lets go of all that the live objects own, and leaves each of them removed and empty. */
static void empty_model(Model *model)
{
    Context *context = &model->context;
    functions_unindex(model);
    for (size_t i = 0; i < model->functions.count; i++) {
        Function *function = model->functions.items[i];
        array_free(context, &function->opsets);
        list_free(context, &function->parameters);
    }
    for (size_t id = 0; id < model->objects.count; id++) {
        Object *object = model->objects.items[id];
        object_release(model, object);
        object->removed = true;
        if (object->kind == OBJECT_NODE) {
            ((Node *)object)->attribute_count = 0;
        } else if (object->kind == OBJECT_TENSOR) {
            ((Tensor *)object)->initializer.data = NULL;
        }
    }
    array_free(context, &model->by_name);
    array_free(context, &model->opsets);
    list_free(context, &model->functions);
}

void snapshot_restore(Snapshot *snapshot)
{
    Model *model = snapshot->model;
    empty_model(model);
    const SavedBytes *bytes = snapshot->bytes.items;
    for (size_t i = 0; i < snapshot->bytes.count; i++) {
        memcpy(bytes[i].home, bytes[i].copy, bytes[i].size);
    }
    const SavedList *lists = snapshot->lists.items;
    for (size_t i = 0; i < snapshot->lists.count; i++) {
        Array copy = lists[i].copy;
        if (lists[i].array_home) {
            *lists[i].array_home = copy;
        } else {
            *lists[i].list_home = (List){copy.items, copy.count, copy.capacity};
        }
    }

    /* The values that were saved point into memory that analysis may have reused. */
    for (size_t id = 0; id < snapshot->object_count; id++) {
        Object *object = model->objects.items[id];
        if (object->kind == OBJECT_TENSOR) {
            ((Tensor *)object)->value = (Value){0};
        }
    }
    functions_index(model);
    tensors_index_names(model);
    model->schema_epoch++;
    model->edit_count++;
    model_invalidate(model);

    /* The model owns these again. */
    snapshot->lists.count = 0;
    snapshot->data.count = 0;
    snapshot_discard(snapshot);
}

Status snapshot_end(Snapshot *snapshot, Status status)
{
    status = status != ONNXSURG_OK ? status : snapshot->model->context.failure;
    if (status == ONNXSURG_OK) {
        snapshot_discard(snapshot);
    } else {
        snapshot_restore(snapshot);
    }
    return status;
}

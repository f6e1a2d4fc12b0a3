#include "io/external_plan.h"

#include <inttypes.h>
#include <stdio.h>

#include "io/data_files.h"
#include "io/path.h"
#include "io/spelling.h"
#include "ir/graph.h"

enum {
    /* A runtime can map a weight that starts on a page. Small ones would waste too much. */
    PAGE_BYTES = 4096,
    PAGED_WEIGHT_BYTES = 16 * PAGE_BYTES,
    SMALL_ALIGNMENT = 64
};

typedef struct Place {
    const Data *data;
    PlannedFile *file; /* NULL until it is chosen. */
    uint64_t offset;
    struct Place *next; /* Of an old weight: the next with its fingerprint. */
} Place;

typedef struct Planner {
    ExternalPlan *plan;
    Context *context;
    List places;     /* Place: the model's weights, in order. */
    List old_data;   /* Data: those of the replaced model. */
    Map old_files;   /* PlannedFile, by the hash of its real path. */
    Map old_weights; /* Place, by fingerprint: the first that has not been tried. */
} Planner;

/* onnxruntime refuses a model whose shapes depend on external data, such as a Split's sizes. */
static bool may_list_sizes(const Data *data)
{
    return (data->dtype == ONNXSURG_INT64 || data->dtype == ONNXSURG_INT32) && data->rank == 1 &&
           data->count <= LIMIT_SIZE_LIST_ELEMENTS;
}

static bool is_external(const ExternalPlan *plan, const Stored *stored, bool in_attribute)
{
    const Data *data = stored->data;
    if (!data || data->dtype == ONNXSURG_STRING || data_file_size(data) < LARGE_WEIGHT_BYTES ||
        may_list_sizes(data)) {
        return false;
    }
    return !in_attribute || plan->attributes || spelled(stored->notes, SPELLING_EXTERNAL);
}

static void list_attribute_data(const ExternalPlan *plan, const Node *node, List *weights)
{
    for (size_t i = 0; i < node->attribute_count; i++) {
        const Attribute *attribute = &node->attributes[i];
        bool tensors = attribute->kind == ATTRIBUTE_TENSOR || attribute->kind == ATTRIBUTE_TENSORS;
        for (size_t j = 0; tensors && j < attribute->count; j++) {
            if (is_external(plan, &attribute->tensors[j], true)) {
                list_push(&plan->model->context, weights, attribute->tensors[j].data);
            }
        }
    }
}

static void list_external_data(const ExternalPlan *plan, const Model *model, List *weights)
{
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
            if (is_external(plan, &tensor->initializer, false)) {
                list_push(&plan->model->context, weights, tensor->initializer.data);
            }
        }
        for (const Node *node = graph->first_node; node; node = node->next) {
            list_attribute_data(plan, node, weights);
        }
        if (graph->function) {
            list_attribute_data(plan, graph->function->defaults, weights);
        }
    }
}

static Status list_places(Planner *planner)
{
    ExternalPlan *plan = planner->plan;
    List weights = {0};
    list_external_data(plan, plan->model, &weights);
    for (size_t i = 0; i < weights.count; i++) {
        uint64_t key = pointer_key(weights.items[i]);
        Place *place =
            map_get(&plan->places, key) ? NULL : arena_new(&plan->arena, 1, sizeof *place);
        if (place) {
            place->data = weights.items[i];
            map_put(planner->context, &plan->places, key, place);
            list_push(planner->context, &planner->places, place);
        }
    }
    list_free(planner->context, &weights);
    return planner->context->failure;
}

static PlannedFile *old_file_of(const Planner *planner, const Data *data, FileRange *range)
{
    if (!data_file_range(data, range)) {
        return NULL;
    }
    return map_get(&planner->old_files, hash_string(source_path(range->source), 0));
}

static Status index_old_files(Planner *planner, const Model *replaced, const char *folder)
{
    ExternalPlan *plan = planner->plan;
    const DataFile *files = replaced->data_files.items;
    plan->old_files = arena_new(&plan->arena, replaced->data_files.count, sizeof *plan->old_files);
    if (!plan->old_files) {
        return ONNXSURG_ERROR_MEMORY;
    }
    plan->old_file_count = replaced->data_files.count;
    Path real_folder;
    int error = system_real_path(folder, &real_folder);
    for (size_t i = 0; !error && i < plan->old_file_count; i++) {
        plan->old_files[i].location = files[i].location;
        /* A link into a cache is followed only from a model in that cache, as the old one was. */
        if (path_lies_within(files[i].path, real_folder.text)) {
            map_put(planner->context, &planner->old_files, hash_string(files[i].path, 0),
                    &plan->old_files[i]);
        }
    }
    list_external_data(plan, replaced, &planner->old_data);
    for (size_t i = 0; i < planner->old_data.count; i++) {
        FileRange range;
        PlannedFile *file = old_file_of(planner, planner->old_data.items[i], &range);
        if (file) {
            file->source = range.source;
        }
    }
    return planner->context->failure;
}

static void put(Place *place, PlannedFile *file, uint64_t offset)
{
    place->file = file;
    place->offset = offset;
    file->used_bytes += data_file_size(place->data);
}

/* Weights that were loaded from those very files are not even read. Returns how many are left. */
static size_t keep_untouched(Planner *planner)
{
    size_t left = 0;
    for (size_t i = 0; i < planner->places.count; i++) {
        Place *place = planner->places.items[i];
        FileRange range;
        PlannedFile *file = old_file_of(planner, place->data, &range);
        if (file && file->source && source_same_file(file->source, range.source)) {
            put(place, file, range.offset);
        } else {
            left++;
        }
    }
    return left;
}

static void index_old_weights(Planner *planner)
{
    for (size_t i = planner->old_data.count; i-- > 0;) {
        const Data *data = planner->old_data.items[i];
        FileRange range;
        PlannedFile *file = old_file_of(planner, data, &range);
        Place *place = file ? arena_new(&planner->plan->arena, 1, sizeof *place) : NULL;
        if (place) {
            uint64_t key = data_fingerprint(planner->context, data);
            *place = (Place){data, file, range.offset, map_get(&planner->old_weights, key)};
            map_put(planner->context, &planner->old_weights, key, place);
        }
    }
}

/* So a command that is run again writes no second copy. Each old weight is compared only once. */
static void keep_equal(Planner *planner)
{
    index_old_weights(planner);
    for (size_t i = 0; planner->old_weights.count > 0 && i < planner->places.count; i++) {
        Place *place = planner->places.items[i];
        if (place->file) {
            continue;
        }
        uint64_t key = data_fingerprint(planner->context, place->data);
        const Place *old = map_get(&planner->old_weights, key);
        if (old) {
            map_put(planner->context, &planner->old_weights, key, old->next);
            if (data_equal(planner->context, old->data, place->data)) {
                put(place, old->file, old->offset);
            }
        }
    }
}

/* An old file that is mostly dead weight is given up, so that the user can delete it. */
static void fill_new_file(Planner *planner)
{
    ExternalPlan *plan = planner->plan;
    for (size_t i = 0; i < plan->old_file_count; i++) {
        PlannedFile *file = &plan->old_files[i];
        if (file->source && file->used_bytes < source_size(file->source) / 2) {
            file->used_bytes = 0;
        }
    }
    for (size_t i = 0; i < planner->places.count; i++) {
        Place *place = planner->places.items[i];
        if (place->file && place->file->used_bytes > 0) {
            continue;
        }
        bool paged = data_file_size(place->data) >= PAGED_WEIGHT_BYTES;
        uint64_t alignment = paged ? PAGE_BYTES : SMALL_ALIGNMENT;
        uint64_t excess = output_size(&plan->new_data) % alignment;
        output_add_zeros(&plan->new_data, (size_t)(excess ? alignment - excess : 0));
        put(place, &plan->new_file, output_size(&plan->new_data));
        output_add_data(&plan->new_data, place->data);
    }
}

static Status add_to_checksum(void *sha1, Bytes bytes)
{
    sha1_add(sha1, bytes.data, bytes.size);
    return ONNXSURG_OK;
}

static Status compute_checksum(const Output *content, PlannedFile *file)
{
    Sha1 sha1;
    sha1_init(&sha1);
    TRY(output_scan(content, add_to_checksum, &sha1));
    sha1_finish(&sha1, file->checksum);
    return ONNXSURG_OK;
}

static Status checksum_old_file(Context *context, PlannedFile *file)
{
    int64_t size = (int64_t)source_size(file->source);
    Data *whole = data_from_file(context, ONNXSURG_UINT8, 1, &size, file->source, 0);
    if (!whole) {
        return context->failure;
    }
    Output content;
    output_init(&content, context);
    output_add_data(&content, whole);
    Status status = context->failure ? context->failure : compute_checksum(&content, file);
    output_free(&content);
    data_release(whole);
    return status;
}

static Status place_weights(Planner *planner, const Model *replaced, const char *folder)
{
    ExternalPlan *plan = planner->plan;
    TRY(list_places(planner));
    if (replaced) {
        TRY(index_old_files(planner, replaced, folder));
        if (keep_untouched(planner) > 0) {
            keep_equal(planner);
        }
    }
    fill_new_file(planner);
    TRY(planner->context->failure);
    if (!spelled(plan->model->notes, SPELLING_CHECKSUMS)) {
        return ONNXSURG_OK;
    }
    for (size_t i = 0; i < plan->old_file_count; i++) {
        if (plan->old_files[i].used_bytes > 0) {
            TRY(checksum_old_file(planner->context, &plan->old_files[i]));
        }
    }
    return compute_checksum(&plan->new_data, &plan->new_file);
}

Status external_plan_make(ExternalPlan *plan, Model *model, const Model *replaced,
                          const char *folder, bool attributes)
{
    Context *context = &model->context;
    *plan = (ExternalPlan){.model = model, .attributes = attributes};
    arena_init(&plan->arena, context);
    output_init(&plan->new_data, context);
    Planner planner = {plan, context};
    Status status = place_weights(&planner, replaced, folder);
    list_free(context, &planner.places);
    list_free(context, &planner.old_data);
    map_free(context, &planner.old_files);
    map_free(context, &planner.old_weights);
    return status;
}

void external_plan_free(ExternalPlan *plan)
{
    output_free(&plan->new_data);
    map_free(&plan->model->context, &plan->places);
    arena_free(&plan->arena);
}

bool external_plan_entries(const ExternalPlan *plan, const Stored *stored, bool in_attribute,
                           ExternalEntries *entries)
{
    if (!plan || !is_external(plan, stored, in_attribute)) {
        return false;
    }
    const Place *place = map_get(&plan->places, pointer_key(stored->data));
    *entries = (ExternalEntries){
        .count = place->file->checksum[0] ? 4 : 3,
        .keys = {"location", "offset", "length", "checksum"},
        .values = {place->file->location, entries->offset, entries->length, place->file->checksum},
    };
    (void)snprintf(entries->offset, sizeof entries->offset, "%" PRIu64, place->offset);
    (void)snprintf(entries->length, sizeof entries->length, "%" PRIu64,
                   data_file_size(stored->data));
    return true;
}

#include "io/save_external.h"

#include <inttypes.h>
#include <string.h>

#include "io/binary/skeleton.h"
#include "io/path.h"
#include "io/staged_file.h"

/* The two files, encoded. */
typedef struct Pair {
    Output model;
    Output data;
} Pair;

typedef struct UserSearch {
    Context *context;
    const char *folder;
    const char *model_name;
    const char *location;
    bool found;
} UserSearch;

Status check_message_size(uint64_t size)
{
    if (size > LIMIT_MESSAGE_BYTES) {
        return FAIL(ONNXSURG_ERROR_LIMIT,
                    "the model takes %" PRIu64
                    " bytes, but a single ONNX file holds at most 2 GiB; it needs external data",
                    size);
    }
    return ONNXSURG_OK;
}

static void pair_free(Pair *pair)
{
    output_free(&pair->model);
    output_free(&pair->data);
}

static Status encode_pair(Model *model, ModelWriter write, const char *data_path, Pair *pair)
{
    output_init(&pair->model, &model->context);
    output_init(&pair->data, &model->context);
    ExternalPlan plan = {.location = path_base_name(data_path), .data = &pair->data};
    TRY(write(model, &plan, &pair->model));
    if (output_size(&pair->model) > LIMIT_MESSAGE_BYTES) {
        pair_free(pair);
        plan.attributes = true;
        TRY(write(model, &plan, &pair->model));
    }
    return check_message_size(output_size(&pair->model));
}

static bool visit_sibling(void *user, const char *name)
{
    UserSearch *search = user;
    if (path_ends_with(name, ".data") || !strstr(name, ".onnx") ||
        strcmp(name, search->model_name) == 0) {
        return true;
    }
    Path path;
    search->found = path_format(&path, "%s/%s", search->folder, name) != ONNXSURG_OK ||
                    file_may_use_data(search->context, path.text, search->location);
    return !search->found;
}

/* True when the model at `path` uses the data file, and no copy of it in that folder does. */
static bool only_used_by(Context *context, const char *path, const char *data_path)
{
    Path folder;
    if (path_folder(path, &folder) != ONNXSURG_OK) {
        return false;
    }
    UserSearch search = {context, folder.text, path_base_name(path), path_base_name(data_path)};
    return file_may_use_data(context, path, search.location) &&
           system_list_folder(folder.text, visit_sibling, &search) == 0 && !search.found;
}

static Status data_path_numbered(const char *path, unsigned number, Path *data_path)
{
    return number == 0 ? path_format(data_path, "%s.data", path)
                       : path_format(data_path, "%s.%u.data", path, number);
}

/* Finds the first free name, and among the taken ones the old model's own (else it is empty). */
static Status choose_data_paths(Context *context, const char *path, Path *fresh, Path *old)
{
    old->text[0] = '\0';
    for (unsigned number = 0;; number++) {
        TRY(data_path_numbered(path, number, fresh));
        if (!system_name_taken(fresh->text)) {
            return ONNXSURG_OK;
        }
        if (!old->text[0] && only_used_by(context, path, fresh->text)) {
            *old = *fresh;
        }
    }
}

static void sync_folder_of(const char *path)
{
    Path folder;
    if (path_folder(path, &folder) == ONNXSURG_OK) {
        system_sync_folder(folder.text);
    }
}

static Status write_pair(const Pair *pair, const char *path, const char *data_path)
{
    bool durable = system_name_taken(path);
    StagedFile data;
    TRY(staged_write(&data, &pair->data, data_path, durable));
    StagedFile model;
    Status status = staged_write(&model, &pair->model, path, durable);
    if (status != ONNXSURG_OK) {
        staged_discard(&data);
        return status;
    }
    status = staged_commit(&data);
    if (status != ONNXSURG_OK) {
        staged_discard(&model);
        return status;
    }
    if (durable) {
        sync_folder_of(path);
    }
    status = staged_commit(&model);
    if (status != ONNXSURG_OK) {
        system_remove(data_path);
    }
    return status;
}

/*
 * Once the new model stands, its data takes over the old data's name, so that saving again and
 * again gives the same two files. The save has succeeded whether or not this does.
 */
static void reuse_old_name(Model *model, ModelWriter write, const char *path, const char *fresh,
                           const char *old)
{
    sync_folder_of(path);
    Pair pair;
    Status status = encode_pair(model, write, old, &pair);
    if (status == ONNXSURG_OK) {
        status = link_over(fresh, old);
    }
    if (status == ONNXSURG_OK) {
        sync_folder_of(path);
        status = write_whole_file(&pair.model, path);
    }
    sync_folder_of(path);
    system_remove(status == ONNXSURG_OK ? fresh : old);
    pair_free(&pair);
    context_finish(&model->context, ONNXSURG_OK);
}

Status save_with_external_data(Model *model, ModelWriter write, const char *path)
{
    Path fresh;
    Path old;
    TRY(choose_data_paths(&model->context, path, &fresh, &old));
    Pair pair;
    Status status = encode_pair(model, write, fresh.text, &pair);
    bool has_data = output_size(&pair.data) > 0;
    if (status == ONNXSURG_OK) {
        status =
            has_data ? write_pair(&pair, path, fresh.text) : write_whole_file(&pair.model, path);
    }
    pair_free(&pair);
    if (status == ONNXSURG_OK && has_data && old.text[0]) {
        reuse_old_name(model, write, path, fresh.text, old.text);
    }
    return status;
}

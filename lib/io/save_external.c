#include "io/save_external.h"

#include <inttypes.h>
#include <string.h>

#include "io/path.h"
#include "io/staged_file.h"

enum {
    COMPARED_BYTES = 16 << 10
};

typedef struct Saving {
    Model *model;
    ModelWriter write;
    const char *path;
    ExternalPlan plan;
    Output encoded;
    Path data_path;
    bool writes_data;
} Saving;

typedef struct Comparison {
    Source *source;
    uint64_t offset;
} Comparison;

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

/* The model still refers to a data file that it was loaded without, wherever that is. */
static bool is_unloaded_file(const Model *model, const char *location)
{
    const DataFile *files = model->data_files.items;
    for (size_t i = 0; model->has_unloaded_files && i < model->data_files.count; i++) {
        if (!files[i].path[0] && strcmp(files[i].location, location) == 0) {
            return true;
        }
    }
    return false;
}

Status note_saved_file(Model *model, const char *path, const char *location, bool used)
{
    int folder_size = (int)(path_base_name(path) - path);
    const char *joined = arena_format(&model->arena, "%.*s%s", folder_size, path, location);
    SavedFile *file =
        joined ? array_push(&model->context, &model->saved_files, sizeof *file) : NULL;
    if (!file) {
        return ONNXSURG_ERROR_MEMORY;
    }
    *file = (SavedFile){joined, used || is_unloaded_file(model, location)};
    return ONNXSURG_OK;
}

static Status compare_with_file(void *user, Bytes bytes)
{
    Comparison *comparison = user;
    char stored[COMPARED_BYTES];
    for (size_t done = 0; done < bytes.size; done += sizeof stored) {
        size_t size = bytes.size - done < sizeof stored ? bytes.size - done : sizeof stored;
        TRY(source_read(comparison->source, comparison->offset + done, size, stored));
        if (memcmp(stored, bytes.data + done, size) != 0) {
            return ONNXSURG_ERROR_NOT_FOUND;
        }
    }
    comparison->offset += bytes.size;
    return ONNXSURG_OK;
}

/* Such a file is left from the same save, whose model has since been deleted or replaced. */
static bool file_holds(const char *path, const Output *data)
{
    FileStamp stamp = {0};
    Comparison comparison = {0};
    if (system_path_stamp(path, &stamp) != 0 || !stamp.is_regular ||
        stamp.size != output_size(data) || path_is_link(path) ||
        source_open(data->context, path, &comparison.source) != ONNXSURG_OK) {
        return false;
    }
    Status status = output_scan(data, compare_with_file, &comparison);
    source_release(comparison.source);
    return status == ONNXSURG_OK;
}

static Status choose_data_path(Saving *saving)
{
    Path *chosen = &saving->data_path;
    for (unsigned number = 0;; number++) {
        TRY(number == 0 ? path_format(chosen, "%s.data", saving->path)
                        : path_format(chosen, "%s.%u.data", saving->path, number));
        if (is_unloaded_file(saving->model, path_base_name(chosen->text))) {
            continue;
        }
        saving->writes_data = !system_name_taken(chosen->text);
        if (saving->writes_data || file_holds(chosen->text, &saving->plan.new_data)) {
            saving->plan.new_file.location = path_base_name(chosen->text);
            return saving->model->context.failure;
        }
    }
}

static Status encode(Saving *saving, const Model *replaced, const char *folder, bool attributes)
{
    saving->writes_data = false;
    TRY(external_plan_make(&saving->plan, saving->model, replaced, folder, attributes));
    if (saving->plan.new_file.used_bytes > 0) {
        TRY(choose_data_path(saving));
    }
    return saving->write(saving->model, &saving->plan, &saving->encoded);
}

static Status note_files(const Saving *saving)
{
    const ExternalPlan *plan = &saving->plan;
    const char *new_location = plan->new_file.location;
    for (size_t i = 0; i < plan->old_file_count; i++) {
        const PlannedFile *file = &plan->old_files[i];
        if (!new_location || strcmp(file->location, new_location) != 0) {
            TRY(note_saved_file(saving->model, saving->path, file->location, file->used_bytes > 0));
        }
    }
    return new_location ? note_saved_file(saving->model, saving->path, new_location, true)
                        : ONNXSURG_OK;
}

/* The data is in place, and on the disk, before the model that needs it. */
static Status write_both(const Saving *saving, const char *folder)
{
    bool durable = system_name_taken(saving->path);
    StagedFile data;
    TRY(staged_write(&data, &saving->plan.new_data, saving->data_path.text, durable));
    StagedFile model;
    Status status = staged_write(&model, &saving->encoded, saving->path, durable);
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
        system_sync_folder(folder);
    }
    status = staged_commit(&model);
    if (status != ONNXSURG_OK) {
        system_remove(saving->data_path.text);
    }
    return status;
}

static Status encode_and_write(Saving *saving, const Model *replaced, const char *folder)
{
    TRY(encode(saving, replaced, folder, false));
    if (output_size(&saving->encoded) > LIMIT_MESSAGE_BYTES) {
        output_free(&saving->encoded);
        external_plan_free(&saving->plan);
        TRY(encode(saving, replaced, folder, true));
    }
    TRY(check_message_size(output_size(&saving->encoded)));
    TRY(note_files(saving));
    return saving->writes_data ? write_both(saving, folder)
                               : write_whole_file(&saving->encoded, saving->path);
}

Status save_with_external_data(Model *model, ModelWriter write, const char *path,
                               const Model *replaced)
{
    Path folder;
    TRY(path_folder(path, &folder));
    Saving saving = {model, write, path};
    output_init(&saving.encoded, &model->context);
    Status status = encode_and_write(&saving, replaced, folder.text);
    output_free(&saving.encoded);
    external_plan_free(&saving.plan);
    return status;
}

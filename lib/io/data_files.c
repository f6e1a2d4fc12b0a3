#include "io/data_files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "io/path.h"
#include "io/spelling.h"
#include "ir/model.h"

typedef struct Place {
    Name location;
    uint64_t offset;
    uint64_t length;
    bool has_checksum;
} Place;

void data_files_init(DataFiles *files, Model *model, const char *folder, const char *model_path)
{
    *files = (DataFiles){.model = model, .folder = folder, .model_path = model_path};
}

void data_files_free(DataFiles *files)
{
    while (files->kept.count > 0) {
        source_release(list_pop(&files->kept));
    }
    list_free(&files->model->context, &files->kept);
    map_free(&files->model->context, &files->by_location);
    map_free(&files->model->context, &files->noted);
}

Status tensor_header_count(TensorHeader *head)
{
    for (int i = 0; i < head->rank; i++) {
        if (head->dims[i] < 0) {
            return FAIL(ONNXSURG_ERROR_FORMAT, "its shape has the negative dimension %" PRId64,
                        head->dims[i]);
        }
    }
    if (!dims_count(head->rank, head->dims, &head->count)) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "its shape is too large: the size in bytes overflows");
    }
    return ONNXSURG_OK;
}

Status tensor_header_check_size(const TensorHeader *head, uint64_t size)
{
    if (head->dtype == ONNXSURG_STRING) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "strings cannot be stored as raw bytes");
    }
    uint64_t needed = packed_size(head->dtype, head->count);
    if (size != needed) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "it has %" PRIu64 " bytes, but its shape needs %" PRIu64
                    " (%zu elements of %s)",
                    size, needed, head->count, dtype_name(head->dtype));
    }
    return ONNXSURG_OK;
}

static Status parse_size(const Property *entry, uint64_t *size)
{
    char *end = NULL;
    errno = 0;
    long long value = strtoll(entry->value, &end, 10);
    if (errno || end == entry->value || *end || value < 0) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "the %s of its external data, \"%s\", is not a size",
                    entry->key, entry->value);
    }
    *size = (uint64_t)value;
    return ONNXSURG_OK;
}

static Status parse_place(const Property *entries, size_t count, Place *place)
{
    for (const Property *entry = entries; entry < entries + count; entry++) {
        if (!entry->key || !entry->value) {
            continue;
        }
        if (strcmp(entry->key, "location") == 0) {
            place->location = entry->value;
        } else if (strcmp(entry->key, "offset") == 0) {
            TRY(parse_size(entry, &place->offset));
        } else if (strcmp(entry->key, "length") == 0) {
            TRY(parse_size(entry, &place->length));
        } else if (strcmp(entry->key, "checksum") == 0) {
            place->has_checksum = true;
        }
    }
    Name location = place->location;
    if (!location || !location[0] || strlen(location) != name_size(location)) {
        return FAIL(ONNXSURG_ERROR_FORMAT, "its external data has no usable location");
    }
    return ONNXSURG_OK;
}

static bool climbs_out(const char *location)
{
    int64_t depth = 0;
    for (const char *part = location; *part && depth >= 0;
         part += strspn(part, SYSTEM_SEPARATORS)) {
        size_t size = strcspn(part, SYSTEM_SEPARATORS);
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            depth--;
        } else if (size != 1 || part[0] != '.') {
            depth++;
        }
        part += size;
    }
    return system_root_size(location) > 0 || depth < 0;
}

/* The size of the path up to and with `part`, or 0. */
static size_t size_through(const char *path, const char *part)
{
    const char *found = strstr(path, part);
    return found ? (size_t)(found - path) + strlen(part) : 0;
}

/* The model and its data are both links into Hugging Face's blobs, or into DVC's shared cache. */
static bool shares_cache_with_model(const DataFiles *files, const char *file)
{
    Path model;
    if (!files->model_path || system_real_path(files->model_path, &model) != 0) {
        return false;
    }
    size_t size = size_through(file, "/files/md5/");
    if (size > 0) {
        return strncmp(file, model.text, size) == 0;
    }
    size = (size_t)(path_base_name(file) - file);
    return path_base_name(model.text) == model.text + size && strncmp(file, model.text, size) == 0;
}

/* git-annex and DVC keep the content of large files in a hidden folder of the repository. */
static bool lies_in_repository_store(const char *file, const char *folder)
{
    static const struct {
        const char *hidden;
        const char *store;
    } stores[] = {{"/.git/", "/annex/objects/"}, {"/.dvc/", "/.dvc/cache/"}};

    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        const char *hidden = strstr(file, stores[i].hidden);
        size_t root_size = hidden ? (size_t)(hidden - file) : 0;
        if (hidden && strstr(hidden, stores[i].store) && strncmp(file, folder, root_size) == 0 &&
            (folder[root_size] == '/' || folder[root_size] == '\0')) {
            return true;
        }
    }
    return false;
}

static Status outside_failure(Name location)
{
    return FAIL(ONNXSURG_ERROR_FORMAT, "its data file %s lies outside the model's folder",
                location);
}

static Status note_data_file(DataFiles *files, Name location, const char *path)
{
    if (map_get(&files->noted, pointer_key(location))) {
        return ONNXSURG_OK;
    }
    map_put(&files->model->context, &files->noted, pointer_key(location), files);
    return model_add_data_file(files->model, location, path);
}

static Status open_location(DataFiles *files, Name location, Source **source)
{
    if (!files->folder) {
        return FAIL(ONNXSURG_ERROR_NOT_FOUND,
                    "its data is in the file %s, but no folder to look in was given", location);
    }
    if (climbs_out(location)) {
        return outside_failure(location);
    }
    Path path;
    Path real;
    Path real_folder;
    FileStamp stamp = {0};
    TRY(path_format(&path, "%s/%s", files->folder, location));
    int error = system_real_path(path.text, &real);
    error = error ? error : system_real_path(files->folder, &real_folder);
    error = error ? error : system_path_stamp(real.text, &stamp);
    if (error == ENOENT && system_name_taken(path.text)) {
        return FAIL(ONNXSURG_ERROR_IO,
                    "its data file %s is a link to nothing; under git-annex or DVC, fetch it with "
                    "`git annex get` or `dvc pull`",
                    path.text);
    }
    if (error) {
        return system_failure(error, "open its data file", path.text);
    }
    if (!path_lies_within(real.text, real_folder.text) &&
        !shares_cache_with_model(files, real.text) &&
        !lies_in_repository_store(real.text, real_folder.text)) {
        return outside_failure(location);
    }
    if (!stamp.is_regular) {
        return FAIL(ONNXSURG_ERROR_IO, "its data file %s is not an ordinary file", path.text);
    }
    TRY(note_data_file(files, location, real.text));
    return source_open(&files->model->context, real.text, source);
}

static Status keep_source(DataFiles *files, Name location, Source *source)
{
    Context *context = &files->model->context;
    if (!list_reserve(context, &files->kept, 1) ||
        !map_put(context, &files->by_location, pointer_key(location), source)) {
        return ONNXSURG_ERROR_MEMORY;
    }
    list_push(context, &files->kept, source_retain(source));
    /* A model may have a file for each weight, and a process may often open only 1,024. */
    if (files->kept.count > LIMIT_OPEN_DATA_FILES) {
        source_close_between_reads(source);
    }
    return ONNXSURG_OK;
}

static Status read_now(Context *context, const Source *source, const Place *place,
                       const TensorHeader *head, Data **data)
{
    void *packed = memory_new(context, place->length, 1);
    if (!packed) {
        return ONNXSURG_ERROR_MEMORY;
    }
    Status status = source_read(source, place->offset, place->length, packed);
    if (status == ONNXSURG_OK) {
        *data = data_from_packed(context, head->dtype, head->rank, head->dims, packed);
    }
    memory_free(context, packed);
    return status;
}

static Status read_place(DataFiles *files, Source *source, const Place *place,
                         const TensorHeader *head, Data **data)
{
    Context *context = &files->model->context;
    uint64_t size = source_size(source);
    if (place->offset > size || place->length > size - place->offset) {
        return FAIL(ONNXSURG_ERROR_FORMAT,
                    "its data file %s is truncated: it has %" PRIu64 " bytes, but needs %" PRIu64,
                    place->location, size, place->offset + place->length);
    }
    bool kept = map_get(&files->by_location, pointer_key(place->location)) != NULL;
    if (!kept && place->length < LARGE_WEIGHT_BYTES) {
        return read_now(context, source, place, head, data);
    }
    if (!kept) {
        TRY(keep_source(files, place->location, source));
    }
    *data = data_from_file(context, head->dtype, head->rank, head->dims, source, place->offset);
    return ONNXSURG_OK;
}

Status data_files_read(DataFiles *files, const Property *entries, size_t entry_count,
                       const TensorHeader *head, Data **data)
{
    Place place = {0};
    TRY(parse_place(entries, entry_count, &place));
    if (place.length == 0) {
        place.length = packed_size(head->dtype, head->count);
    }
    TRY(tensor_header_check_size(head, place.length));

    Source *source = map_get(&files->by_location, pointer_key(place.location));
    if (source) {
        source_retain(source);
    } else {
        TRY(open_location(files, place.location, &source));
    }
    *data = NULL;
    Status status = read_place(files, source, &place, head, data);
    source_release(source);
    files->spelling |= SPELLING_EXTERNAL | spelling_if(place.has_checksum, SPELLING_CHECKSUMS);
    return status == ONNXSURG_OK && !*data ? ONNXSURG_ERROR_MEMORY : status;
}

Status data_files_skip(DataFiles *files, const Property *entries, size_t entry_count)
{
    Place place = {0};
    TRY(parse_place(entries, entry_count, &place));
    return note_data_file(files, place.location, "");
}

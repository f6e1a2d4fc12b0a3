#include "io/staged_file.h"

#include <errno.h>

#include "io/path.h"

typedef int (*Claim)(void *user, const char *path);

/* Tries the names .onnxsurg-N.tmp beside `path` until `claim` finds one free. */
static Status claim_temporary(const char *path, Claim claim, void *user, Path *temporary)
{
    Path folder;
    Path candidate;
    TRY(path_folder(path, &folder));
    int error = EEXIST;
    for (unsigned number = 0; error == EEXIST; number++) {
        TRY(path_format(&candidate, "%s/.onnxsurg-%u.tmp", folder.text, number));
        error = claim(user, candidate.text);
    }
    if (error) {
        return system_failure(error, "write", path);
    }
    *temporary = candidate;
    return ONNXSURG_OK;
}

static int claim_by_creating(void *descriptor, const char *path)
{
    return system_create(path, descriptor);
}

static int claim_by_naming(void *descriptor, const char *path)
{
    return system_give_name(*(int *)descriptor, path);
}

static Status fill(StagedFile *file, const Output *output, bool durable)
{
    FileStamp old = {0};
    if (system_path_stamp(file->path, &old) == 0) {
        /* Some file systems have no permissions to keep. */
        (void)system_set_permissions(file->descriptor, old.permissions);
    }
    int error = system_reserve(file->descriptor, output_size(output));
    if (!error) {
        TRY(output_write(output, file->descriptor, file->path));
        error = durable ? system_sync(file->descriptor) : 0;
    }
    return error ? system_failure(error, "write", file->path) : ONNXSURG_OK;
}

Status staged_write(StagedFile *file, const Output *output, const char *path, bool durable)
{
    *file = (StagedFile){.path = path, .descriptor = -1};
    Path folder;
    TRY(path_folder(path, &folder));
    if (system_create_unnamed(folder.text, &file->descriptor) != 0) {
        TRY(claim_temporary(path, claim_by_creating, &file->descriptor, &file->temporary));
    }
    Status status = fill(file, output, durable);
    if (status != ONNXSURG_OK) {
        staged_discard(file);
    }
    return status;
}

static Status put_in_place(StagedFile *file)
{
    if (!file->temporary.text[0]) {
        TRY(claim_temporary(file->path, claim_by_naming, &file->descriptor, &file->temporary));
    }
    int error = system_close_written(file->descriptor);
    file->descriptor = -1;
    error = error ? error : system_rename(file->temporary.text, file->path);
    if (error) {
        return system_failure(error, "write", file->path);
    }
    file->temporary.text[0] = '\0';
    return ONNXSURG_OK;
}

Status staged_commit(StagedFile *file)
{
    Status status = put_in_place(file);
    staged_discard(file);
    return status;
}

void staged_discard(StagedFile *file)
{
    if (file->descriptor >= 0) {
        system_close(file->descriptor);
    }
    if (file->temporary.text[0]) {
        system_remove(file->temporary.text);
    }
    *file = (StagedFile){.descriptor = -1};
}

static Status write_stream(const Output *output, const char *path)
{
    int descriptor = -1;
    int error = system_open_stream(path, &descriptor);
    if (error) {
        return system_failure(error, "write", path);
    }
    Status status = output_write(output, descriptor, path);
    error = system_close_written(descriptor);
    return status == ONNXSURG_OK && error ? system_failure(error, "write", path) : status;
}

Status write_whole_file(const Output *output, const char *path)
{
    if (system_is_stream(path)) {
        return write_stream(output, path);
    }
    StagedFile file;
    TRY(staged_write(&file, output, path, system_name_taken(path)));
    return staged_commit(&file);
}

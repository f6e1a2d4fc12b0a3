#include "io/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/characters.h"

Status path_format(Path *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (size < 0 || (size_t)size >= sizeof path->text) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "the path %.60s... is longer than the limit of %d bytes",
                    path->text, LIMIT_PATH_BYTES - 1);
    }
    return ONNXSURG_OK;
}

Status path_folder(const char *path, Path *folder)
{
    size_t size = (size_t)(path_base_name(path) - path);
    if (size == system_root_size(path)) {
        return path_format(folder, "%.*s%s", (int)size, path,
                           size > 0 && path[size - 1] != ':' ? "" : ".");
    }
    return path_format(folder, "%.*s", (int)size - 1, path);
}

const char *path_base_name(const char *path)
{
    const char *name = path + system_root_size(path);
    for (const char *at = name; *at; at++) {
        name = strchr(SYSTEM_SEPARATORS, *at) ? at + 1 : name;
    }
    return name;
}

bool path_ends_with(const char *path, const char *suffix)
{
    size_t size = strlen(path);
    size_t suffix_size = strlen(suffix);
    return size >= suffix_size && same_in_any_case(path + size - suffix_size, suffix, suffix_size);
}

bool path_lies_within(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 &&
           (path[size] == '/' || (size > 0 && folder[size - 1] == '/'));
}

bool path_is_link(const char *path)
{
    Path folder;
    Path real_folder;
    Path real;
    if (path_folder(path, &folder) != ONNXSURG_OK ||
        system_real_path(folder.text, &real_folder) != 0 || system_real_path(path, &real) != 0) {
        return system_name_taken(path);
    }
    return path_folder(real.text, &folder) != ONNXSURG_OK ||
           strcmp(folder.text, real_folder.text) != 0 ||
           strcmp(path_base_name(real.text), path_base_name(path)) != 0;
}

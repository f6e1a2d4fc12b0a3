/* Paths are UTF-8 here too. A descriptor is a HANDLE, of which Windows uses only 32 bits. */
#include "base/system.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include "base/characters.h"
#include "base/system_windows_errors.h"

/* A path with one of the first two may pass 260 characters. */
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"
#define DEVICE_PREFIX L"\\\\.\\"

typedef struct WidePath {
    wchar_t text[LIMIT_PATH_BYTES + COUNT_OF(LONG_SHARE_PREFIX)];
} WidePath;

const char SYSTEM_SEPARATORS[] = "/\\";

static int outcome(BOOL succeeded)
{
    return succeeded ? 0 : last_error();
}

static HANDLE handle_of(int descriptor)
{
    return LongToHandle(descriptor);
}

static DWORD transfer_size(uint64_t size)
{
    const DWORD most = (DWORD)1 << 26;
    return size < most ? (DWORD)size : most;
}

static bool has_prefix(const wchar_t *path, const wchar_t *prefix)
{
    return wcsncmp(path, prefix, wcslen(prefix)) == 0;
}

/* The prefix turns off all that Windows does to a path, so the path is made absolute first. */
static int widen(const char *path, WidePath *wide)
{
    wchar_t given[LIMIT_PATH_BYTES];
    wchar_t full[LIMIT_PATH_BYTES];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LIMIT_PATH_BYTES)) {
        return last_error();
    }
    DWORD size = GetFullPathNameW(given, LIMIT_PATH_BYTES, full, NULL);
    if (size == 0 || size >= LIMIT_PATH_BYTES) {
        return size == 0 ? ENOENT : ENAMETOOLONG;
    }
    const wchar_t *prefix = LONG_PREFIX;
    const wchar_t *rest = full;
    if (has_prefix(full, LONG_PREFIX) || has_prefix(full, DEVICE_PREFIX)) {
        prefix = L"";
    } else if (has_prefix(full, L"\\\\")) {
        prefix = LONG_SHARE_PREFIX;
        rest += 2;
    }
    wmemcpy(wide->text, prefix, wcslen(prefix));
    wmemcpy(wide->text + wcslen(prefix), rest, wcslen(rest) + 1);
    return 0;
}

static int narrow(const wchar_t *wide, Path *path)
{
    return outcome(
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text, LIMIT_PATH_BYTES, NULL, NULL));
}

void system_describe(int error, char *text, size_t capacity)
{
    (void)strerror_s(text, capacity, error);
}

void *system_allocate(size_t size)
{
    return malloc(size);
}

const char *system_decimal_point(void)
{
    return localeconv()->decimal_point;
}

int system_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *utf8_size)
{
    if (size > INT_MAX / 2) {
        return E2BIG;
    }
    if (utf16[0] == '\xFE') {
        _swab(utf16, utf16, (int)size);
    }
    const wchar_t *units = (const wchar_t *)utf16;
    *utf8_size = (size_t)WideCharToMultiByte(CP_UTF8, 0, units + 1, (int)size / 2 - 1, utf8,
                                             (int)*utf8_size, NULL, NULL);
    return 0;
}

size_t system_root_size(const char *path)
{
    size_t drive = is_letter(path[0]) && path[1] == ':' ? 2 : 0;
    return drive + strspn(path + drive, SYSTEM_SEPARATORS);
}

/* As elsewhere, others may rename, replace or write a file that is open. */
static int open_with(const char *path, DWORD access, DWORD disposition, int *descriptor)
{
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    *descriptor = -1;
    WidePath wide;
    int error = widen(path, &wide);
    if (error) {
        return error;
    }
    /* Without this flag a folder cannot be opened. */
    DWORD flags = disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : 0;
    HANDLE file = CreateFileW(wide.text, access, sharing, NULL, disposition, flags, NULL);
    *descriptor = HandleToLong(file);
    return outcome(file != INVALID_HANDLE_VALUE);
}

/* The standard streams have the names that they have elsewhere. 0 for any other path. */
static DWORD standard_stream(const char *path)
{
    if (strcmp(path, "/dev/stdin") == 0) {
        return STD_INPUT_HANDLE;
    }
    return strcmp(path, "/dev/stdout") == 0 ? STD_OUTPUT_HANDLE : 0;
}

static int open_existing(const char *path, DWORD access, int *descriptor)
{
    if (!standard_stream(path)) {
        return open_with(path, access, OPEN_EXISTING, descriptor);
    }
    HANDLE self = GetCurrentProcess();
    HANDLE copy = INVALID_HANDLE_VALUE;
    int error = outcome(DuplicateHandle(self, GetStdHandle(standard_stream(path)), self, &copy, 0,
                                        FALSE, DUPLICATE_SAME_ACCESS));
    *descriptor = error ? -1 : HandleToLong(copy);
    return error;
}

int system_open_read(const char *path, int *descriptor)
{
    return open_existing(path, GENERIC_READ, descriptor);
}

void system_close(int descriptor)
{
    (void)CloseHandle(handle_of(descriptor));
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

int system_file_stamp(int descriptor, FileStamp *stamp)
{
    const uint64_t ticks_a_second = 10000000;
    *stamp = (FileStamp){0};
    if (GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION file;
    if (!GetFileInformationByHandle(handle_of(descriptor), &file)) {
        return last_error();
    }
    uint64_t ticks =
        join_halves(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime);
    stamp->inode = join_halves(file.nFileIndexHigh, file.nFileIndexLow);
    stamp->size = join_halves(file.nFileSizeHigh, file.nFileSizeLow);
    stamp->modified_seconds = (int64_t)(ticks / ticks_a_second);
    stamp->modified_nanoseconds = (int64_t)(ticks % ticks_a_second) * 100;
    stamp->is_directory = file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    stamp->is_regular = !stamp->is_directory;
    return 0;
}

static bool is_device(const char *path)
{
    WidePath wide;
    return widen(path, &wide) == 0 && has_prefix(wide.text, DEVICE_PREFIX);
}

int system_path_stamp(const char *path, FileStamp *stamp)
{
    /* Opening a named pipe would use up its one connection. */
    if (is_device(path)) {
        *stamp = (FileStamp){0};
        return 0;
    }
    int descriptor = -1;
    int error = open_existing(path, FILE_READ_ATTRIBUTES, &descriptor);
    if (!error) {
        error = system_file_stamp(descriptor, stamp);
        system_close(descriptor);
    }
    return error;
}

bool system_name_taken(const char *path)
{
    WidePath wide;
    return widen(path, &wide) == 0 && GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES;
}

bool system_is_stream(const char *path)
{
    return standard_stream(path) || is_device(path);
}

int system_real_path(const char *path, Path *real)
{
    int descriptor = -1;
    int error = is_device(path) ? EINVAL : open_existing(path, FILE_READ_ATTRIBUTES, &descriptor);
    if (error) {
        return error;
    }
    wchar_t wide[LIMIT_PATH_BYTES];
    DWORD size = GetFinalPathNameByHandleW(handle_of(descriptor), wide, LIMIT_PATH_BYTES, 0);
    error = size < LIMIT_PATH_BYTES ? outcome(size > 0) : ENAMETOOLONG;
    system_close(descriptor);
    if (error) {
        return error;
    }

    wchar_t *start = wide + wcslen(LONG_PREFIX);
    if (has_prefix(wide, LONG_SHARE_PREFIX)) {
        start = wide + wcslen(LONG_SHARE_PREFIX) - 2;
        *start = L'\\';
    }
    for (wchar_t *at = wcschr(start, L'\\'); at; at = wcschr(at, L'\\')) {
        *at = L'/';
    }
    return narrow(start, real);
}

int system_read_at(int descriptor, uint64_t offset, size_t size, void *destination)
{
    for (size_t done = 0; done < size;) {
        OVERLAPPED position = {0};
        position.Offset = (DWORD)(offset + done);
        position.OffsetHigh = (DWORD)((offset + done) >> 32);
        DWORD count = 0;
        if (!ReadFile(handle_of(descriptor), (char *)destination + done, transfer_size(size - done),
                      &count, &position)) {
            return last_error();
        }
        if (count == 0) {
            return ENODATA;
        }
        done += count;
    }
    return 0;
}

int system_read(int descriptor, void *destination, size_t capacity, size_t *count)
{
    DWORD got = 0;
    int error =
        outcome(ReadFile(handle_of(descriptor), destination, transfer_size(capacity), &got, NULL));
    *count = got;
    return error == EPIPE || error == ENODATA ? 0 : error;
}

int system_open_stream(const char *path, int *descriptor)
{
    return open_existing(path, GENERIC_WRITE, descriptor);
}

int system_create(const char *path, int *descriptor)
{
    return open_with(path, GENERIC_WRITE, CREATE_NEW, descriptor);
}

int system_create_unnamed(const char *folder, int *descriptor)
{
    (void)folder;
    *descriptor = -1;
    return ENOTSUP;
}

int system_give_name(int descriptor, const char *path)
{
    (void)descriptor, (void)path;
    return ENOTSUP;
}

int system_write(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        DWORD count = 0;
        if (!WriteFile(handle_of(descriptor), (const char *)bytes + done,
                       transfer_size(size - done), &count, NULL)) {
            return last_error();
        }
        done += count;
    }
    return 0;
}

uint64_t system_copy(int from, uint64_t offset, uint64_t size, int to)
{
    (void)from, (void)offset, (void)size, (void)to;
    return 0;
}

int system_reserve(int descriptor, uint64_t size)
{
    (void)descriptor, (void)size;
    return 0;
}

/* system_rename() passes the access rights of a replaced file on. */
int system_set_permissions(int descriptor, unsigned permissions)
{
    (void)descriptor, (void)permissions;
    return 0;
}

int system_sync(int descriptor)
{
    return outcome(FlushFileBuffers(handle_of(descriptor)));
}

int system_close_written(int descriptor)
{
    return outcome(CloseHandle(handle_of(descriptor)));
}

/*
 * A file that is open, as the model's source is, cannot be replaced, but it can be renamed. So the
 * old one moves aside and is deleted there, which takes effect when its last reader closes it.
 */
int system_rename(const char *from, const char *to)
{
    WidePath source;
    WidePath target;
    int error = widen(from, &source);
    error = error ? error : widen(to, &target);
    if (error) {
        return error;
    }
    FileStamp old = {0};
    if (system_path_stamp(to, &old) != 0 || !old.is_regular) {
        return outcome(MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING));
    }

    char name[LIMIT_PATH_BYTES + sizeof ".ffffffffffffffff"];
    WidePath aside;
    (void)snprintf(name, sizeof name, "%s.%llx", from, (unsigned long long)old.inode);
    error = widen(name, &aside);
    if (error) {
        return error;
    }
    if (!ReplaceFileW(target.text, source.text, aside.text, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL,
                      NULL)) {
        error = last_error();
        (void)MoveFileExW(aside.text, target.text, 0);
        return error;
    }
    (void)DeleteFileW(aside.text);
    return 0;
}

void system_remove(const char *path)
{
    WidePath wide;
    if (widen(path, &wide) == 0) {
        (void)DeleteFileW(wide.text);
    }
}

/* NTFS logs the changes to a folder itself. */
void system_sync_folder(const char *folder)
{
    (void)folder;
}

int system_list_folder(const char *folder, bool (*visit)(void *user, const char *name), void *user)
{
    char pattern[LIMIT_PATH_BYTES + sizeof "/*"];
    WidePath wide;
    (void)snprintf(pattern, sizeof pattern, "%s/*", folder);
    int error = widen(pattern, &wide);
    if (error) {
        return error;
    }
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    Path name;
    bool more = true;
    while (more) {
        error = narrow(entry.cFileName, &name);
        more = !error && visit(user, name.text) && FindNextFileW(listing, &entry);
    }
    (void)FindClose(listing);
    return error;
}

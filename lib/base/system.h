/*
 * Every system call of the library: system_posix.c or system_windows.c. Each function that returns
 * an int gives 0 or an errno value, and retries when a signal interrupts it.
 */
#pragma once

#include "base/error.h"
#include "base/limits.h"

typedef struct FileStamp {
    uint64_t inode;
    uint64_t size;
    int64_t modified_seconds;
    int64_t modified_nanoseconds;
    unsigned permissions;
    bool is_directory;
    bool is_regular;
} FileStamp;

typedef struct Path {
    char text[LIMIT_PATH_BYTES];
} Path;

/* Sets the message "cannot ACTION PATH: REASON" and returns ONNXSURG_ERROR_IO. */
Status system_failure(int error, const char *action, const char *path);

void system_describe(int error, char *text, size_t capacity);

/* malloc(), with huge pages for a large block: faults on small ones cost more than filling them. */
void *system_allocate(size_t size);

/* What printf() writes and strtod() reads in the host's locale. */
const char *system_decimal_point(void);

/*
 * `utf16` starts with its byte-order mark, is aligned, and may be overwritten. `*utf8_size` is the
 * room before, and the size after. A character that is cut off at the end is no failure.
 */
int system_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *utf8_size);

/* The characters that part the folders of a path. "/" is always one. */
extern const char SYSTEM_SEPARATORS[];

/* The size of the "/", "C:" or "C:\" that starts the path. 0 for a relative one. */
size_t system_root_size(const char *path);

int system_open_read(const char *path, int *descriptor);
void system_close(int descriptor);

int system_file_stamp(int descriptor, FileStamp *stamp);

/* Follows links. */
int system_path_stamp(const char *path, FileStamp *stamp);

/* True for anything under that name, also a link that leads nowhere. */
bool system_name_taken(const char *path);

/* True for a pipe, a device or a name of an open descriptor: what a rename must not replace. */
bool system_is_stream(const char *path);

/* The absolute path without links, with "/" as its separator. */
int system_real_path(const char *path, Path *real);

/* Reads exactly `size` bytes. A file that ends sooner gives ENODATA. */
int system_read_at(int descriptor, uint64_t offset, size_t size, void *destination);

/* Reads on from the current position. `*count` is 0 at the end. */
int system_read(int descriptor, void *destination, size_t capacity, size_t *count);

int system_open_stream(const char *path, int *descriptor);

/* EEXIST when the name is taken. */
int system_create(const char *path, int *descriptor);

/* A file that vanishes with the process unless it gets a name. Not every system has them. */
int system_create_unnamed(const char *folder, int *descriptor);
int system_give_name(int descriptor, const char *path);

int system_write(int descriptor, const void *bytes, size_t size);

/* Appends part of a file within the kernel. Returns how much it copied, which may be nothing. */
uint64_t system_copy(int from, uint64_t offset, uint64_t size, int to);

/* Sets room aside where the system can. Fails only when there is none. */
int system_reserve(int descriptor, uint64_t size);

int system_set_permissions(int descriptor, unsigned permissions);
int system_sync(int descriptor);

/* Closes a file that was written: some file systems report a failed write only now. */
int system_close_written(int descriptor);

int system_rename(const char *from, const char *to);
void system_remove(const char *path);
void system_sync_folder(const char *folder);

/* Calls `visit` with each name in the folder until it returns false. */
int system_list_folder(const char *folder, bool (*visit)(void *user, const char *name), void *user);

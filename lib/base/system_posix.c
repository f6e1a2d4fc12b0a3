/* For copy_file_range, fallocate, madvise and O_TMPFILE, each of which has a POSIX fallback. */
#define _GNU_SOURCE      // NOLINT(bugprone-reserved-identifier)
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <langinfo.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/vfs.h>
#endif

_Static_assert(LIMIT_PATH_BYTES >= PATH_MAX, "realpath() writes up to PATH_MAX bytes");

const char SYSTEM_SEPARATORS[] = "/";

/* Some systems refuse a single transfer of 2 GiB. */
static size_t transfer_size(uint64_t size)
{
    const size_t most = (size_t)1 << 30;
    return size < most ? (size_t)size : most;
}

static int outcome(int result)
{
    return result < 0 ? errno : 0;
}

void system_describe(int error, char *text, size_t capacity)
{
#ifdef __GLIBC__
    char buffer[128];
    (void)snprintf(text, capacity, "%s", strerror_r(error, buffer, sizeof buffer));
#else
    (void)strerror_r(error, text, capacity);
#endif
}

void *system_allocate(size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    void *block = NULL;
    if (size >= huge_page && posix_memalign(&block, huge_page, size) == 0) {
        (void)madvise(block, size - size % huge_page, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
}

const char *system_decimal_point(void)
{
    return nl_langinfo(RADIXCHAR);
}

int system_utf16_to_utf8(char *utf16, size_t size, char *utf8, size_t *utf8_size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return errno;
    }
    size_t room = *utf8_size;
    int error = iconv(converter, &utf16, &size, &utf8, &room) == (size_t)-1 ? errno : 0;
    (void)iconv_close(converter);
    *utf8_size -= room;
    return error == EINVAL ? 0 : error;
}

size_t system_root_size(const char *path)
{
    return path[0] == '/';
}

static int open_with(const char *path, int flags, int *descriptor)
{
    do {
        *descriptor = open(path, flags | O_CLOEXEC, 0666);
    } while (*descriptor < 0 && errno == EINTR);
    return outcome(*descriptor);
}

int system_open_read(const char *path, int *descriptor)
{
    /* Under ssh and Node.js, stdin is a socket, which cannot be opened by name. */
    if (strcmp(path, "/dev/stdin") == 0) {
        *descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
        return outcome(*descriptor);
    }
    return open_with(path, O_RDONLY, descriptor);
}

void system_close(int descriptor)
{
    (void)close(descriptor);
}

static FileStamp stamp_of(const struct stat *status)
{
#ifdef __APPLE__
    struct timespec modified = status->st_mtimespec;
#else
    struct timespec modified = status->st_mtim;
#endif
    return (FileStamp){
        .inode = (uint64_t)status->st_ino,
        .size = (uint64_t)status->st_size,
        .modified_seconds = modified.tv_sec,
        .modified_nanoseconds = modified.tv_nsec,
        .permissions = status->st_mode & 0777,
        .is_directory = S_ISDIR(status->st_mode),
        .is_regular = S_ISREG(status->st_mode),
    };
}

int system_file_stamp(int descriptor, FileStamp *stamp)
{
    struct stat status;
    if (fstat(descriptor, &status) < 0) {
        return errno;
    }
    *stamp = stamp_of(&status);
    return 0;
}

int system_path_stamp(const char *path, FileStamp *stamp)
{
    struct stat status;
    if (stat(path, &status) < 0) {
        return errno;
    }
    *stamp = stamp_of(&status);
    return 0;
}

bool system_name_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool system_is_stream(const char *path)
{
    static const char *const descriptors[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        if (strncmp(path, descriptors[i], strlen(descriptors[i])) == 0) {
            return true;
        }
    }
    FileStamp stamp = {0};
    return system_path_stamp(path, &stamp) == 0 && !stamp.is_regular && !stamp.is_directory;
}

int system_real_path(const char *path, Path *real)
{
    return realpath(path, real->text) ? 0 : errno;
}

int system_read_at(int descriptor, uint64_t offset, size_t size, void *destination)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(descriptor, (char *)destination + done, transfer_size(size - done),
                              (off_t)(offset + done));
        if (count == 0) {
            return ENODATA;
        }
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

int system_read(int descriptor, void *destination, size_t capacity, size_t *count)
{
    ssize_t result;
    do {
        result = read(descriptor, destination, transfer_size(capacity));
    } while (result < 0 && errno == EINTR);
    *count = result > 0 ? (size_t)result : 0;
    return result < 0 ? errno : 0;
}

int system_open_stream(const char *path, int *descriptor)
{
    /* Opening it anew would empty a file that the shell appends to, and fails on a socket. */
    if (strcmp(path, "/dev/stdout") == 0) {
        *descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
        return outcome(*descriptor);
    }
    return open_with(path, O_WRONLY | O_TRUNC, descriptor);
}

int system_create(const char *path, int *descriptor)
{
    return open_with(path, O_WRONLY | O_CREAT | O_EXCL, descriptor);
}

int system_create_unnamed(const char *folder, int *descriptor)
{
#ifdef O_TMPFILE
    /* Without /proc the file could never be named. */
    if (system_name_taken("/proc/self/fd")) {
        return open_with(folder, O_WRONLY | O_TMPFILE, descriptor);
    }
#endif
    (void)folder;
    *descriptor = -1;
    return ENOTSUP;
}

int system_give_name(int descriptor, const char *path)
{
    char self[40];
    (void)snprintf(self, sizeof self, "/proc/self/fd/%d", descriptor);
    return outcome(linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW));
}

int system_write(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, transfer_size(size - done));
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

uint64_t system_copy(int from, uint64_t offset, uint64_t size, int to)
{
    uint64_t done = 0;
#ifdef __linux__
    /* ext4 shares no blocks, and copies them a third slower than it takes large writes. */
    enum {
        EXT4_MAGIC = 0xEF53
    };
    struct statfs system;
    if (fstatfs(to, &system) == 0 && system.f_type == EXT4_MAGIC) {
        return 0;
    }
    while (done < size) {
        off_t position = (off_t)(offset + done);
        ssize_t count = copy_file_range(from, &position, to, NULL, transfer_size(size - done), 0);
        if (count <= 0) {
            break;
        }
        done += (uint64_t)count;
    }
#else
    (void)from, (void)offset, (void)size, (void)to;
#endif
    return done;
}

int system_reserve(int descriptor, uint64_t size)
{
#ifdef __linux__
    int error = outcome(fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)size));
    return error == ENOSPC || error == EDQUOT ? error : 0;
#else
    (void)descriptor, (void)size;
    return 0;
#endif
}

int system_set_permissions(int descriptor, unsigned permissions)
{
    return outcome(fchmod(descriptor, (mode_t)permissions));
}

int system_sync(int descriptor)
{
    int error;
    do {
        error = outcome(fsync(descriptor));
    } while (error == EINTR);
    return error == EINVAL || error == ENOTSUP ? 0 : error;
}

int system_close_written(int descriptor)
{
    int error = outcome(close(descriptor));
    return error == EINTR ? 0 : error;
}

int system_rename(const char *from, const char *to)
{
    return outcome(rename(from, to));
}

void system_remove(const char *path)
{
    (void)unlink(path);
}

void system_sync_folder(const char *folder)
{
    int descriptor = -1;
    if (system_open_read(folder, &descriptor) == 0) {
        (void)system_sync(descriptor);
        system_close(descriptor);
    }
}

int system_list_folder(const char *folder, bool (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    const struct dirent *entry = readdir(listing);
    while (entry && visit(user, entry->d_name)) {
        entry = readdir(listing);
    }
    return outcome(closedir(listing));
}

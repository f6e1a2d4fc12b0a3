/* For madvise. */
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

extern char **environ;

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t stopped_by;

/* A graph has many small blocks, and a fault for each page of them takes a fifth of a run. */
static void start_heap_on_huge_pages(void)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    const size_t huge_page = (size_t)2 << 20;
    const size_t heap_bytes = 7 * huge_page;
    mallopt(M_MMAP_THRESHOLD, (int)(heap_bytes + huge_page));
    mallopt(M_TRIM_THRESHOLD, (int)(2 * heap_bytes));

    /* All but the part ahead of the first huge page goes back, for later blocks to come from. */
    static char *volatile ahead;
    char *heap = malloc(heap_bytes);
    if (heap) {
        size_t gap = huge_page - (uintptr_t)heap % huge_page;
        madvise(heap + gap, heap_bytes - huge_page, MADV_HUGEPAGE);
        ahead = realloc(heap, gap);
        (void)ahead;
    }

    /* Once that is full, large blocks get mappings, which grow in place and leave no holes. */
    mallopt(M_MMAP_THRESHOLD, (int)huge_page);
#endif
}

void os_start(void)
{
    start_heap_on_huge_pages();

    /* A reader that has had enough, as `head` has, ends the command without a word. */
    signal(SIGPIPE, SIG_DFL);

    /* A limit on file size is then an error like a full disk, and the save cleans up. */
    signal(SIGXFSZ, SIG_IGN);

    /* If this were inherited as ignored, a child's exit status would be lost. */
    signal(SIGCHLD, SIG_DFL);
}

bool os_is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

double os_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void note_signal(int number)
{
    stopped_by = number;
}

/* A signal that is ignored, as under nohup, stays so. */
static void handle_stop_signals(void (*handler)(int))
{
    for (size_t i = 0; i < sizeof stop_signals / sizeof stop_signals[0]; i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_flags = (int)SA_RESETHAND;
            action.sa_handler = handler;
            sigaction(stop_signals[i], &action, NULL);
        }
    }
}

void os_catch_stop(void)
{
    handle_stop_signals(note_signal);
}

bool os_stop_requested(void)
{
    return stopped_by != 0;
}

void os_release_stop(void)
{
    handle_stop_signals(SIG_DFL);
    if (stopped_by != 0) {
        raise(stopped_by);
    }
}

static void name_temporary(OsPath *path)
{
    const char *folder = getenv("TMPDIR");
    snprintf(path->text, sizeof path->text, "%s/onnxsurg-XXXXXX",
             folder && *folder ? folder : "/tmp");
}

int os_make_temporary_folder(OsPath *folder)
{
    name_temporary(folder);
    return mkdtemp(folder->text) ? 0 : errno;
}

void os_remove_folder(const OsPath *folder)
{
    DIR *listing = opendir(folder->text);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
    rmdir(folder->text);
}

bool os_find_beside(const char *argv0, const char *name, OsPath *program)
{
    const char *slash = strrchr(argv0, '/');
    if (!slash) {
        return false;
    }
    snprintf(program->text, sizeof program->text, "%.*s/%s", (int)(slash - argv0), argv0, name);
    return access(program->text, X_OK) == 0;
}

/* A file and no pipe, which a process that the child leaves behind could hold open for ever. */
static int open_capture(int *capture)
{
    OsPath path;
    name_temporary(&path);
    *capture = mkstemp(path.text);
    if (*capture < 0) {
        return errno;
    }
    unlink(path.text);
    return fcntl(*capture, F_SETFD, FD_CLOEXEC) < 0 ? errno : 0;
}

static int read_capture(int capture, ProcessResult *result)
{
    off_t end = lseek(capture, 0, SEEK_END);
    if (end < 0) {
        return errno;
    }
    size_t size = end < OS_CAPTURED_BYTES ? (size_t)end : OS_CAPTURED_BYTES;
    result->output = calloc(size + 1, 1);
    if (!result->output) {
        return ENOMEM;
    }
    ssize_t count = pread(capture, result->output, size, end - (off_t)size);
    result->output_size = count > 0 ? (size_t)count : 0;
    return 0;
}

static int redirect(posix_spawn_file_actions_t *actions, ProcessOutput output, int capture)
{
    if (output == PROCESS_PRINTS) {
        return 0;
    }
    if (output == PROCESS_PRINTS_TO_STDERR) {
        return posix_spawn_file_actions_adddup2(actions, STDERR_FILENO, STDOUT_FILENO);
    }
    int error = posix_spawn_file_actions_adddup2(actions, capture, STDOUT_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(actions, capture, STDERR_FILENO);
    return error
               ? error
               : posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
}

/* A captured child leads a process group of its own, so that all of it can be ended. */
static int spawn(char *const *words, ProcessOutput output, int capture, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawnattr_init(&attributes);
    if (!error) {
        posix_spawnattr_setflags(&attributes,
                                 output == PROCESS_CAPTURED ? POSIX_SPAWN_SETPGROUP : 0);
        error = redirect(&actions, output, capture);
        error =
            error ? error : posix_spawnp(child, words[0], &actions, &attributes, words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Leaves the child unreaped, so that its id cannot pass to another process before kill(). */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static void await(pid_t child, bool has_group, double timeout, ProcessResult *result)
{
    const struct timespec pause = {.tv_nsec = 2000000};
    double deadline = os_seconds() + timeout;
    bool late = false;
    while (!has_ended(child) && !stopped_by && !late) {
        nanosleep(&pause, NULL);
        late = timeout > 0 && os_seconds() > deadline;
    }

    /* Ctrl-C has reached a child in our own group already, and it may have files to remove. */
    if (has_group || late) {
        kill(has_group ? -child : child, SIGKILL);
    } else if (stopped_by && stopped_by != SIGINT) {
        kill(child, stopped_by);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }

    result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (stopped_by || (!has_group && WIFSIGNALED(status) && result->code == SIGPIPE)) {
        result->end = PROCESS_STOPPED;
    } else if (late) {
        result->end = PROCESS_TIMED_OUT;
    } else {
        result->end = WIFSIGNALED(status) ? PROCESS_CRASHED : PROCESS_EXITED;
    }
}

int os_run(char *const *words, ProcessOutput output, double timeout, ProcessResult *result)
{
    *result = (ProcessResult){.end = PROCESS_STOPPED};
    bool captured = output == PROCESS_CAPTURED;
    int capture = -1;
    int error = captured ? open_capture(&capture) : 0;
    if (!error && !stopped_by) {
        pid_t child = 0;
        fflush(stdout);
        error = spawn(words, output, capture, &child);
        if (!error) {
            await(child, captured, timeout, result);
        }
    }
    if (capture >= 0) {
        error = error ? error : read_capture(capture, result);
        close(capture);
    }
    return error;
}

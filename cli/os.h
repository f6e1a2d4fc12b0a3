/*
 * What the command needs from the operating system: os_posix.c or os_windows.c. Paths and words are
 * UTF-8 on Windows too. A function that returns an int gives 0 or an errno value.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Sets up signals, the standard streams and the console. */
void os_start(void);

/* True for a terminal that understands escape sequences. */
bool os_is_terminal(FILE *stream);

/* A clock that never goes back. */
double os_seconds(void);

/*
 * From os_catch_stop() on, Ctrl-C only sets a flag, so that files can be cleaned up; a second one
 * ends the command at once. os_release_stop() ends the command if the flag is set.
 */
void os_catch_stop(void);
bool os_stop_requested(void);
void os_release_stop(void);

enum {
    OS_PATH_BYTES = 4096,
    OS_CAPTURED_BYTES = 1 << 20
};

typedef struct OsPath {
    char text[OS_PATH_BYTES];
} OsPath;

/* Makes a new folder, of this user alone, among the system's temporary files. */
int os_make_temporary_folder(OsPath *folder);

/* Removes the folder and the files in it. */
void os_remove_folder(const OsPath *folder);

/* Finds the program `name` in the folder of this one, which was started as `argv0`. */
bool os_find_beside(const char *argv0, const char *name, OsPath *program);

typedef enum ProcessOutput {
    PROCESS_PRINTS,           /* It shares this command's streams. */
    PROCESS_PRINTS_TO_STDERR, /* The same, but what it prints stays off stdout. */
    PROCESS_CAPTURED          /* Its stdin is empty, and whatever it starts ends with it. */
} ProcessOutput;

typedef enum ProcessEnd {
    PROCESS_EXITED,
    PROCESS_CRASHED,
    PROCESS_TIMED_OUT,
    PROCESS_STOPPED /* By Ctrl-C under os_catch_stop(), or by a closed pipe. */
} ProcessEnd;

typedef struct ProcessResult {
    ProcessEnd end;
    int code;     /* The exit status; after a crash, the signal or Windows' exception code. */
    char *output; /* Under PROCESS_CAPTURED, the end of stdout and stderr together. Free it. */
    size_t output_size; /* At most OS_CAPTURED_BYTES. A NUL follows. */
} ProcessResult;

/*
 * Runs a program without a shell, and waits for it. `words` ends with NULL, and the first is looked
 * up on the PATH: ENOENT says that there is no such program. A `timeout` of 0 seconds is none.
 */
int os_run(char *const *words, ProcessOutput output, double timeout, ProcessResult *result);

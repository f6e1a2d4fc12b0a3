/* onnxsurg.manifest makes UTF-8 the code page, so the narrow functions of Windows serve. */
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "../lib/base/system_windows_errors.h"

enum {
    LONGEST_COMMAND_LINE = 32767,
    WAIT_MILLISECONDS = 20
};

static const DWORD first_exception_code = 0xC0000000;

static volatile sig_atomic_t stopped;
static UINT earlier_code_page;

static HANDLE handle_of(FILE *stream)
{
    return GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
}

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(earlier_code_page);
}

static void prepare_stream(FILE *stream)
{
    DWORD mode = 0;
    (void)_setmode(_fileno(stream), _O_BINARY);
    if (GetConsoleMode(handle_of(stream), &mode)) {
        SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

void os_start(void)
{
    prepare_stream(stdout);
    prepare_stream(stderr);
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
}

bool os_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

double os_seconds(void)
{
    return (double)GetTickCount64() / 1000;
}

/* Windows puts the default handler back before it calls this one. */
static void note_signal(int number)
{
    stopped = number;
}

void os_catch_stop(void)
{
    signal(SIGINT, note_signal);
}

bool os_stop_requested(void)
{
    return stopped != 0;
}

void os_release_stop(void)
{
    signal(SIGINT, SIG_DFL);
    if (stopped) {
        exit((int)CONTROL_C_EXIT);
    }
}

int os_make_temporary_folder(OsPath *folder)
{
    char parent[OS_PATH_BYTES / 2];
    if (!GetTempPathA(sizeof parent, parent)) {
        return last_error();
    }
    for (unsigned long number = GetCurrentProcessId();; number++) {
        snprintf(folder->text, sizeof folder->text, "%sonnxsurg-%lu", parent, number);
        if (CreateDirectoryA(folder->text, NULL)) {
            return 0;
        }
        if (GetLastError() != ERROR_ALREADY_EXISTS) {
            return last_error();
        }
    }
}

void os_remove_folder(const OsPath *folder)
{
    char path[OS_PATH_BYTES + MAX_PATH];
    WIN32_FIND_DATAA entry;
    snprintf(path, sizeof path, "%s\\*", folder->text);
    HANDLE listing = FindFirstFileA(path, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        snprintf(path, sizeof path, "%s\\%s", folder->text, entry.cFileName);
        DeleteFileA(path);
    } while (FindNextFileA(listing, &entry));
    FindClose(listing);
    RemoveDirectoryA(folder->text);
}

bool os_find_beside(const char *argv0, const char *name, OsPath *program)
{
    (void)argv0;
    char self[OS_PATH_BYTES / 2];
    char *separator = GetModuleFileNameA(NULL, self, sizeof self) ? strrchr(self, '\\') : NULL;
    if (!separator) {
        return false;
    }
    *separator = '\0';
    snprintf(program->text, sizeof program->text, "%s\\%s.exe", self, name);
    return GetFileAttributesA(program->text) != INVALID_FILE_ATTRIBUTES;
}

/* Quotes a word so that the C runtime reads it back: backslashes double before a quote. */
static char *add_word(char *line, const char *word)
{
    bool quoted = !*word || strpbrk(word, " \t\n\v\"");
    size_t backslashes = 0;
    if (quoted) {
        *line++ = '"';
    }
    for (; *word; word++) {
        if (*word == '"') {
            memset(line, '\\', backslashes + 1);
            line += backslashes + 1;
        }
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *line++ = *word;
    }
    if (quoted) {
        memset(line, '\\', backslashes);
        line += backslashes;
        *line++ = '"';
    }
    return line;
}

static int join_words(char *const *words, char **line)
{
    size_t size = 1;
    for (size_t i = 0; words[i]; i++) {
        size += 2 * strlen(words[i]) + sizeof " \"\"";
    }
    char *end = *line = malloc(size);
    if (!end) {
        return ENOMEM;
    }
    for (size_t i = 0; words[i]; i++) {
        if (i > 0) {
            *end++ = ' ';
        }
        end = add_word(end, words[i]);
    }
    *end = '\0';
    return end - *line < LONGEST_COMMAND_LINE ? 0 : E2BIG;
}

static HANDLE open_inherited(const char *path, DWORD disposition, DWORD flags)
{
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileA(path, GENERIC_READ | GENERIC_WRITE,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                       disposition, flags, NULL);
}

/* A file and no pipe, which a process that the child leaves behind could hold open for ever. */
static int open_capture(STARTUPINFOA *start)
{
    OsPath folder;
    OsPath path;
    if (!GetTempPathA(sizeof folder.text, folder.text) ||
        !GetTempFileNameA(folder.text, "onx", 0, path.text)) {
        return last_error();
    }
    start->hStdOutput = open_inherited(path.text, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
    if (start->hStdOutput == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    start->hStdError = start->hStdOutput;
    start->hStdInput = open_inherited("NUL", OPEN_EXISTING, 0);
    return 0;
}

static int read_capture(HANDLE capture, ProcessResult *result)
{
    LARGE_INTEGER position;
    if (!GetFileSizeEx(capture, &position)) {
        return last_error();
    }
    DWORD size = position.QuadPart < OS_CAPTURED_BYTES ? position.LowPart : OS_CAPTURED_BYTES;
    result->output = calloc((size_t)size + 1, 1);
    if (!result->output) {
        return ENOMEM;
    }
    position.QuadPart -= size;
    if (SetFilePointerEx(capture, position, NULL, FILE_BEGIN) &&
        ReadFile(capture, result->output, size, &size, NULL)) {
        result->output_size = size;
    }
    return 0;
}

/* Ctrl-C reaches a child that shares the console, and it may have files to remove. */
static void await(HANDLE child, HANDLE job, double timeout, ProcessResult *result)
{
    double deadline = os_seconds() + timeout;
    bool late = false;
    while (!late && !(job && stopped) &&
           WaitForSingleObject(child, WAIT_MILLISECONDS) == WAIT_TIMEOUT) {
        late = timeout > 0 && os_seconds() > deadline;
    }
    if (job) {
        TerminateJobObject(job, 1);
    }
    TerminateProcess(child, 1);
    WaitForSingleObject(child, INFINITE);

    DWORD code = 0;
    GetExitCodeProcess(child, &code);
    result->code = (int)code;
    if (stopped) {
        result->end = PROCESS_STOPPED;
    } else if (late) {
        result->end = PROCESS_TIMED_OUT;
    } else {
        result->end = code >= first_exception_code ? PROCESS_CRASHED : PROCESS_EXITED;
    }
}

static int run_line(char *line, STARTUPINFOA *start, bool captured, double timeout,
                    ProcessResult *result)
{
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, start,
                        &child)) {
        return last_error();
    }
    HANDLE job = captured ? CreateJobObjectA(NULL, NULL) : NULL;
    if (job) {
        AssignProcessToJobObject(job, child.hProcess);
    }
    ResumeThread(child.hThread);
    await(child.hProcess, job, timeout, result);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    if (job) {
        CloseHandle(job);
    }
    return 0;
}

int os_run(char *const *words, ProcessOutput output, double timeout, ProcessResult *result)
{
    *result = (ProcessResult){.end = PROCESS_STOPPED};
    bool captured = output == PROCESS_CAPTURED;
    STARTUPINFOA start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = handle_of(output == PROCESS_PRINTS ? stdout : stderr),
        .hStdError = handle_of(stderr),
    };
    int error = captured ? open_capture(&start) : 0;
    if (error) {
        return error;
    }

    char *line = NULL;
    error = join_words(words, &line);
    if (!error && !stopped) {
        fflush(stdout);
        error = run_line(line, &start, captured, timeout, result);
    }
    free(line);
    if (captured) {
        error = error ? error : read_capture(start.hStdOutput, result);
        CloseHandle(start.hStdInput);
        CloseHandle(start.hStdOutput);
    }
    return error;
}

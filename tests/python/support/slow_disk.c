/* Preloaded into the command: each large write is slow, and the user presses Ctrl-C during it. */
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    if (size > 65536) {
        nanosleep(&(struct timespec){.tv_nsec = 400000000}, NULL);
        raise(SIGINT);
    }
    return syscall(SYS_write, descriptor, bytes, size);
}

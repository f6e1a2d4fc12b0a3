/* Preloaded into the command: each copy is slow, and the user presses Ctrl-C during it. */
#include <errno.h>
#include <signal.h>
#include <sys/types.h>
#include <time.h>

ssize_t copy_file_range(int from, off_t *from_offset, int to, off_t *to_offset, size_t size,
                        unsigned flags)
{
    nanosleep(&(struct timespec){.tv_nsec = 400000000}, NULL);
    raise(SIGINT);
    errno = ENOSYS;
    return -1;
}

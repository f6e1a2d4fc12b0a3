#include "support/forking_allocator.h"

#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/map.h"

enum {
    CHAIN_FRAMES = 9,
    CHAIN_SLOTS = 1 << 20
};

static Faults faults;
static const char *forking_label; /* NULL while nothing forks. */
static const char *copy_label;    /* NULL but in a copy. */
static ForkTally tally;
static void *chain[CHAIN_FRAMES];
static int chain_length;

static bool is_new_chain(void)
{
    static bool seen[CHAIN_SLOTS];
    chain_length = backtrace(chain, CHAIN_FRAMES);
    size_t slot = hash_bytes(chain, (size_t)chain_length * sizeof *chain, 0) % CHAIN_SLOTS;
    bool is_new = !seen[slot];
    seen[slot] = true;
    return is_new;
}

static bool is_due(void)
{
    static size_t chains;
    return (is_new_chain() && chains++ % allocation_stride() == 0) || getenv("EVERY_ALLOCATION");
}

static void fork_copy(bool lasting)
{
    pid_t copy = fork();
    if (copy == 0) {
        faults.fail_at = faults.calls + 1;
        faults.lasting = lasting;
        copy_label = forking_label;
        forking_label = NULL;
        return;
    }
    int status = 0;
    if (copy < 0 || waitpid(copy, &status, 0) != copy || status != 0) {
        fprintf(stderr, "%s: that was when this allocation failed %s:\n", forking_label,
                lasting ? "with all later ones" : "alone");
        backtrace_symbols_fd(chain, chain_length, STDERR_FILENO);
        tally.failed++;
    }
}

static void *forking_reallocate(void *user, void *block, size_t size)
{
    if (forking_label && is_due()) {
        tally.tried++;
        fork_copy(false);
        if (!copy_label) {
            fork_copy(true);
        }
    }
    return failing_reallocate(user, block, size);
}

const onnxsurg_allocator FORKING_ALLOCATOR = {forking_reallocate, failing_release, &faults};

void forks_start(const char *label)
{
    forking_label = label;
}

bool forks_stop(void)
{
    forking_label = NULL;
    faults.fail_at = 0;
    return copy_label != NULL;
}

void forks_end_copy(const char *complaint)
{
    if (complaint) {
        fprintf(stderr, "%s: %s (last error: %s)\n", copy_label, complaint, error_message());
    }
    _exit(complaint ? EXIT_FAILURE : EXIT_SUCCESS);
}

ForkTally forks_tally(void)
{
    return tally;
}

size_t forks_live_blocks(void)
{
    return faults.live_blocks;
}

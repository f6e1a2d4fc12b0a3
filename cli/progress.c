#include "progress.h"

#include <signal.h>
#include <time.h>

#include "terminal.h"

enum {
    BAR_WIDTH = 30
};

static const double first_draw_seconds = 0.3;
static const double redraw_seconds = 0.1;
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static volatile sig_atomic_t stopped_by;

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
            /* A second Ctrl-C ends a save that is stuck. */
            action.sa_flags = (int)SA_RESETHAND;
            action.sa_handler = handler;
            sigaction(stop_signals[i], &action, NULL);
        }
    }
}

static double seconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void draw(const char *stage, double fraction)
{
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < fraction * BAR_WIDTH ? '=' : ' ';
    }
    fprintf(stderr, "\r%s [%s] %3.0f%%\033[K", stage, bar, 100 * fraction);
}

static bool on_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    Progress *progress = user;
    if (progress->visible && total > 0 && seconds_now() >= progress->next_draw) {
        draw(stage, (double)done / (double)total);
        progress->drawn = true;
        progress->next_draw = seconds_now() + redraw_seconds;
    }
    return stopped_by == 0;
}

void progress_begin(Progress *progress, onnxsurg_model *model, bool wanted)
{
    *progress = (Progress){
        .visible = wanted && is_terminal(stderr),
        .next_draw = seconds_now() + first_draw_seconds,
    };
    onnxsurg_model_set_progress(model, on_progress, progress);
    handle_stop_signals(note_signal);
}

void progress_end(Progress *progress, onnxsurg_model *model)
{
    onnxsurg_model_set_progress(model, NULL, NULL);
    if (progress->drawn) {
        fputs("\r\033[K", stderr);
    }
    handle_stop_signals(SIG_DFL);
    if (stopped_by != 0) {
        raise(stopped_by);
    }
}

#include "progress.h"

#include "os.h"

enum {
    BAR_WIDTH = 30
};

static const double first_draw_seconds = 0.3;
static const double redraw_seconds = 0.1;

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
    if (progress->visible && total > 0 && os_seconds() >= progress->next_draw) {
        draw(stage, (double)done / (double)total);
        progress->drawn = true;
        progress->next_draw = os_seconds() + redraw_seconds;
    }
    return !os_stop_requested();
}

void progress_begin(Progress *progress, onnxsurg_model *model, bool wanted)
{
    *progress = (Progress){
        .visible = wanted && os_is_terminal(stderr),
        .next_draw = os_seconds() + first_draw_seconds,
    };
    onnxsurg_model_set_progress(model, on_progress, progress);
    os_catch_stop();
}

void progress_end(Progress *progress, onnxsurg_model *model)
{
    onnxsurg_model_set_progress(model, NULL, NULL);
    if (progress->drawn) {
        fputs("\r\033[K", stderr);
    }
    os_release_stop();
}

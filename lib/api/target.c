#include <onnxsurg/target.h>

#include "api/call.h"
#include "base/words.h"
#include "target/target.h"

struct onnxsurg_targets {
    Context context;
    Arena arena;
    Array infos; /* onnxsurg_target_info */
};

void onnxsurg_targets_options_init(onnxsurg_targets_options *options, size_t size)
{
    options_init(options, size);
}

/* A name without a release, or with a major one alone, stands for the newest that fits. */
static void write_aliases(const Target *target, Text *text)
{
    const Runtime *runtime = target->runtime;
    const List *releases = &runtime->releases;
    size_t place = 0;
    while (releases->items[place] != target->release) {
        place++;
    }
    const Release *next = place + 1 < releases->count ? releases->items[place + 1] : NULL;
    int64_t major = target->release->number / RELEASE(1, 0);
    if (!next && *target->release->text) {
        text_format(text, "%s ", runtime->name);
    }
    bool ends_series = !next || next->number / RELEASE(1, 0) != major;
    bool has_other_series = ((const Release *)releases->items[0])->number / RELEASE(1, 0) != major;
    if (ends_series && (next || has_other_series)) {
        text_format(text, "%s%d ", runtime->name, (int)major);
    }
    text_add(text, or_empty(target->release->aliases));
}

static void add_aliases(onnxsurg_targets *list, const Target *target, onnxsurg_target_info *info)
{
    Text text = {.context = &list->context};
    write_aliases(target, &text);
    const char *rest = text_string(&text);
    const char **aliases = arena_new(&list->arena, text.size / 2 + 1, sizeof *aliases);
    for (Bytes word; aliases && words_next(&rest, &word);) {
        aliases[info->alias_count++] = arena_string(&list->arena, word.data, word.size);
    }
    info->aliases = aliases;
    text_free(&text);
}

static void add_target(onnxsurg_targets *list, const Target *target)
{
    onnxsurg_target_info *info = array_push(&list->context, &list->infos, sizeof *info);
    if (info) {
        *info = (onnxsurg_target_info){
            .name = arena_format(&list->arena, "%s", target->name),
            .title = arena_format(&list->arena, "%s", target->title),
            .runtime = arena_format(&list->arena, "%s", target->runtime->name),
            .opset = target_max_opset(target, ""),
            .from_file = !target->runtime->is_builtin,
            .is_nearest = target->is_nearest,
        };
        add_aliases(list, target, info);
    }
}

static Status add_releases(onnxsurg_targets *list, Runtime *runtime)
{
    for (size_t i = 0; runtime->is_target && i < runtime->releases.count; i++) {
        Target target = {0};
        TRY(target_choose_release(&target, runtime, runtime->releases.items[i]));
        add_target(list, &target);
    }
    return ONNXSURG_OK;
}

static Status add_builtin(onnxsurg_targets *list)
{
    for (size_t i = 0;; i++) {
        Runtime *runtime = NULL;
        TRY(runtime_read_builtin(&list->context, i, READ_RELEASES, &runtime));
        if (!runtime) {
            return ONNXSURG_OK;
        }
        Status status = add_releases(list, runtime);
        runtime_free(runtime);
        TRY(status);
    }
}

static Status add_chosen(onnxsurg_targets *list, const onnxsurg_targets_options *options)
{
    if (!options->target && !options->target_file) {
        return add_builtin(list);
    }
    Target target;
    TRY(target_read(&list->context, options->target, options->target_file, READ_RELEASES, &target));
    Status status = ONNXSURG_OK;
    if (options->target) {
        add_target(list, &target);
    } else {
        status = add_releases(list, target.runtime);
    }
    target_close(&target);
    return status;
}

onnxsurg_status onnxsurg_targets_list(const onnxsurg_targets_options *options,
                                      onnxsurg_targets **targets)
{
    onnxsurg_targets_options chosen;
    REQUIRE(targets);
    TRY(options_read(options, &chosen, sizeof chosen));
    TRY(check_allocator(chosen.allocator));

    Context context;
    context_init(&context, chosen.allocator);
    onnxsurg_targets *list = memory_new(&context, 1, sizeof *list);
    if (!list) {
        return context_finish(&context, ONNXSURG_ERROR_MEMORY);
    }
    list->context = context;
    arena_init(&list->arena, &list->context);
    Status status = context_finish(&list->context, add_chosen(list, &chosen));
    if (status == ONNXSURG_OK) {
        *targets = list;
    } else {
        onnxsurg_targets_free(list);
    }
    return status;
}

size_t onnxsurg_targets_count(const onnxsurg_targets *targets)
{
    return targets ? targets->infos.count : 0;
}

const onnxsurg_target_info *onnxsurg_targets_at(const onnxsurg_targets *targets, size_t index)
{
    if (index >= onnxsurg_targets_count(targets)) {
        return NULL;
    }
    return (const onnxsurg_target_info *)targets->infos.items + index;
}

void onnxsurg_targets_free(onnxsurg_targets *targets)
{
    if (targets) {
        arena_free(&targets->arena);
        array_free(&targets->context, &targets->infos);
        memory_free(&targets->context, targets);
    }
}

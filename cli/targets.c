#include <string.h>

#include "json.h"
#include "target_options.h"
#include "terminal.h"

static ExitStatus list_targets(const char *name, const char *file, onnxsurg_targets **targets)
{
    onnxsurg_targets_options options = {sizeof options, .target = name, .target_file = file};
    return outcome(onnxsurg_targets_list(&options, targets));
}

ExitStatus look_up_target(const Invocation *call, const char *name, onnxsurg_targets **targets)
{
    const char *file = option_text(call, "--target-file", NULL);
    return list_targets(name || file ? name : "onnx", file, targets);
}

const onnxsurg_target_info *last_target(const onnxsurg_targets *targets)
{
    return onnxsurg_targets_at(targets, onnxsurg_targets_count(targets) - 1);
}

void warn_if_nearest(const char *name, const onnxsurg_target_info *target)
{
    if (target->is_nearest) {
        print_note("warning: %s is not a known release, and is read as %s", name, target->name);
    }
}

ExitStatus announce_release(const Invocation *call)
{
    const char *name = option_text(call, "--target", NULL);
    if (!name) {
        return EXIT_CLEAN;
    }
    onnxsurg_targets *targets = NULL;
    ExitStatus status = look_up_target(call, name, &targets);
    const onnxsurg_target_info *target = last_target(targets);
    if (target) {
        warn_if_nearest(name, target);
    }
    bool is_silent = option_given(call, "--quiet") || option_given(call, "--json");
    if (target && !target->is_nearest && !is_silent && !strstr(name, target->name)) {
        print_line("%s stands for %s", name, target->title);
    }
    onnxsurg_targets_free(targets);
    return status;
}

static void print_json(const onnxsurg_targets *targets)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_begin_array(&json, "targets");
    const onnxsurg_target_info *target = NULL;
    for (size_t i = 0; (target = onnxsurg_targets_at(targets, i)); i++) {
        json_begin_object(&json, NULL);
        json_string(&json, "name", target->name);
        json_string(&json, "title", target->title);
        json_string(&json, "runtime", target->runtime);
        json_int(&json, "opset", target->opset);
        json_begin_array(&json, "aliases");
        for (size_t j = 0; j < target->alias_count; j++) {
            json_string(&json, NULL, target->aliases[j]);
        }
        json_end_array(&json);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static void print_table(const onnxsurg_targets *targets)
{
    size_t name_width = strlen("target");
    size_t title_width = strlen("runtime");
    const onnxsurg_target_info *target = NULL;
    for (size_t i = 0; (target = onnxsurg_targets_at(targets, i)); i++) {
        name_width = strlen(target->name) > name_width ? strlen(target->name) : name_width;
        title_width = strlen(target->title) > title_width ? strlen(target->title) : title_width;
    }
    print_styled(STYLE_BOLD, "%-*s  %-*s  opset  other names", (int)name_width, "target",
                 (int)title_width, "runtime");
    end_line();
    for (size_t i = 0; (target = onnxsurg_targets_at(targets, i)); i++) {
        print("%-*s  %-*s  %5d", (int)name_width, target->name, (int)title_width, target->title,
              target->opset);
        for (size_t j = 0; j < target->alias_count; j++) {
            print("%s%s", j == 0 ? "  " : ", ", target->aliases[j]);
        }
        end_line();
    }
}

static ExitStatus run(const Invocation *call)
{
    const char *name = call->operands[0];
    onnxsurg_targets *targets = NULL;
    ExitStatus status = list_targets(name, option_text(call, "--target-file", NULL), &targets);
    if (status != EXIT_CLEAN) {
        return status;
    }
    warn_if_nearest(name, last_target(targets));
    if (option_given(call, "--json")) {
        print_json(targets);
    } else {
        print_table(targets);
    }
    onnxsurg_targets_free(targets);
    return EXIT_CLEAN;
}

static const Option options[] = {
    TARGET_FILE_OPTION,
    {0},
};

const Command targets_command = {
    .name = "targets",
    .operands = "[NAME]",
    .summary = "list the runtimes that check and fix know",
    .description = "Lists each target with its highest opset and its other names, or only the one "
                   "that NAME stands for. A release that is not listed is read as the newest one "
                   "before it, with a warning.",
    .examples = "onnxsurg targets\n"
                "onnxsurg targets jetpack6.2\n"
                "onnxsurg targets --target-file my_npu.target\n",
    .options = options,
    .traits = PRINTS_JSON,
    .run = run,
};

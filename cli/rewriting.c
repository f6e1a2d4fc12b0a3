#include "rewriting.h"

#include <string.h>

#include "json.h"
#include "terminal.h"

onnxsurg_rewrite_options read_rewrite_options(const Invocation *call)
{
    Strings plugins = option_values(call, "--plugin");
    Strings skip = option_values(call, "--skip");
    Strings only = option_values(call, "--only");
    Strings enable = option_values(call, "--enable");
    int64_t last = option_number(call, "--stop-after", -1);
    return (onnxsurg_rewrite_options){
        .size = sizeof(onnxsurg_rewrite_options),
        .target = option_text(call, "--target", NULL),
        .target_file = option_text(call, "--target-file", NULL),
        .plugins = plugins.items,
        .plugin_count = plugins.count,
        .skip = skip.items,
        .skip_count = skip.count,
        .only = only.items,
        .only_count = only.count,
        .enable = enable.items,
        .enable_count = enable.count,
        .stop_before = last < 0 ? 0 : (uint64_t)last + 1,
    };
}

ExitStatus load_rules(const Invocation *call, onnxsurg_rules **rules)
{
    Strings files = option_values(call, "--rules");
    ExitStatus status = outcome(onnxsurg_rules_new(NULL, rules));
    for (size_t i = 0; i < files.count && status == EXIT_CLEAN; i++) {
        const char *path = strcmp(files.items[i], "-") == 0 ? "/dev/stdin" : files.items[i];
        status = outcome(onnxsurg_rules_add_file(*rules, path));
    }
    if (status == EXIT_CLEAN && files.count > 0 && onnxsurg_rules_count(*rules) == 0) {
        return fail("%s has no rules", files.items[0]);
    }
    return status;
}

static void print_rules_as_json(const onnxsurg_rules *rules)
{
    Json json = {0};
    const onnxsurg_rule_info *rule = NULL;
    json_begin_object(&json, NULL);
    json_begin_array(&json, "rules");
    for (size_t i = 0; (rule = onnxsurg_rules_at(rules, i)); i++) {
        json_begin_object(&json, NULL);
        json_string(&json, "name", rule->name);
        json_string(&json, "summary", rule->summary);
        json_bool(&json, "opt_in", rule->opt_in);
        json_bool(&json, "rounds", rule->rounds);
        json_bool(&json, "changes_results", rule->changes_results);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

void print_rules(const Invocation *call, const onnxsurg_rules *rules)
{
    if (option_given(call, "--json")) {
        print_rules_as_json(rules);
        return;
    }
    const onnxsurg_rule_info *rule = NULL;
    for (size_t i = 0; (rule = onnxsurg_rules_at(rules, i)); i++) {
        print_styled(STYLE_GREEN, "%-28s", rule->name);
        print(" %s", rule->summary);
        print_styled(STYLE_DIM, "%s%s%s", rule->rounds ? " (rounds)" : "",
                     rule->changes_results ? " (changes results)" : "",
                     rule->opt_in ? " (opt-in)" : "");
        end_line();
    }
}

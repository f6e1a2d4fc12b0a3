#include "rewriting.h"

#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "terminal.h"

ExitStatus joined_option(const Invocation *call, const char *name, char **joined)
{
    Strings values = option_values(call, name);
    size_t size = 0;
    for (size_t i = 0; i < values.count; i++) {
        size += strlen(values.items[i]) + 1;
    }
    *joined = size > 0 ? malloc(size) : NULL;
    if (!*joined) {
        return size > 0 ? fail("out of memory") : EXIT_CLEAN;
    }
    char *end = *joined;
    for (size_t i = 0; i < values.count; i++) {
        end = stpcpy(end, values.items[i]);
        *end++ = i + 1 < values.count ? ',' : '\0';
    }
    return EXIT_CLEAN;
}

ExitStatus choice_read(const Invocation *call, Choice *choice)
{
    *choice = (Choice){.stop_after = option_number(call, "--stop-after", 0)};
    if (choice->stop_after == 0 && option_given(call, "--stop-after")) {
        choice->stop_after = -1;
    }
    if (joined_option(call, "--skip", &choice->skip) != EXIT_CLEAN ||
        joined_option(call, "--only", &choice->only) != EXIT_CLEAN) {
        return EXIT_TROUBLE;
    }
    return joined_option(call, "--enable", &choice->enable);
}

void choice_free(Choice *choice)
{
    free(choice->skip);
    free(choice->only);
    free(choice->enable);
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
    for (size_t i = 0; (rule = onnxsurg_rules_info(rules, i)); i++) {
        json_begin_object(&json, NULL);
        json_string(&json, "name", rule->name);
        json_string(&json, "summary", rule->summary);
        json_bool(&json, "opt_in", rule->opt_in);
        json_bool(&json, "rounds", rule->rounds);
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
    for (size_t i = 0; (rule = onnxsurg_rules_info(rules, i)); i++) {
        print_styled(STYLE_GREEN, "%-28s", rule->name);
        print(" %s", rule->summary);
        print_styled(STYLE_DIM, "%s%s", rule->rounds ? " (rounds)" : "",
                     rule->opt_in ? " (opt-in)" : "");
        end_line();
    }
}

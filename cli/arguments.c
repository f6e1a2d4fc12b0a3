#include "arguments.h"

#include <stdlib.h>
#include <string.h>

#include "numbers.h"
#include "terminal.h"

enum {
    MOST_OPTIONS = 128,
    LONGEST_OPTION = 64
};

typedef struct Parser {
    Invocation *call;
    char *free_storage;
    size_t operand_count;
    size_t operands_required;
    size_t operands_allowed;
    bool last_operand_repeats;
    const Option *open_list; /* The option that the last word was a value of, if it takes many. */
} Parser;

/* Underscores are taken for hyphens: Python tools have taught people both. */
static bool same_spelling(const char *typed, size_t typed_size, const char *name, size_t size)
{
    for (size_t i = 0; i < size && size == typed_size; i++) {
        if (typed[i] != name[i] && !(typed[i] == '_' && name[i] == '-')) {
            return false;
        }
    }
    return size == typed_size;
}

static bool option_is_called(const Option *option, const char *typed, size_t typed_size)
{
    const char *alias = option->aliases ? option->aliases : "";
    while (*alias) {
        size_t size = strcspn(alias, " ");
        if (same_spelling(typed, typed_size, alias, size)) {
            return true;
        }
        alias += size + (alias[size] == ' ');
    }
    return same_spelling(typed, typed_size, option->name, strlen(option->name));
}

static const Option *find_option(const Command *command, const char *typed, size_t size)
{
    const Option *option = NULL;
    for (size_t i = 0; (option = command_option(command, i)); i++) {
        if (option_is_called(option, typed, size)) {
            break;
        }
    }
    return option;
}

static ExitStatus unknown_option(const Command *command, const char *word, size_t size)
{
    char typed[LONGEST_OPTION];
    snprintf(typed, sizeof typed, "%.*s", (int)size, word);

    const Command *other = NULL;
    for (size_t i = 0; (other = command_at(i)); i++) {
        if (find_option(other, word, size)) {
            return fail("%s has no option %s, but `onnxsurg %s` has", command->name, typed,
                        other->name);
        }
    }

    const char *names[MOST_OPTIONS];
    size_t count = 0;
    while (count < MOST_OPTIONS && command_option(command, count)) {
        names[count] = command_option(command, count)->name;
        count++;
    }
    const char *meant = onnxsurg_suggest(typed, names, count);
    if (meant) {
        return fail("%s has no option %s; did you mean %s?", command->name, typed, meant);
    }
    return fail("%s has no option %s; see `onnxsurg %s --help`", command->name, typed,
                command->name);
}

static void add_setting(Invocation *call, Setting setting)
{
    call->settings[call->setting_count++] = setting;
}

/* Copies a name up to one of `ends`, and moves on to there. A backslash guards , = and itself. */
static const char *take_name(Parser *parser, const char **text, const char *ends)
{
    const char *name = parser->free_storage;
    const char *at = *text;
    for (; *at && !strchr(ends, *at); at++) {
        if (at[0] == '\\' && at[1] && strchr(",=\\", at[1])) {
            at++;
        }
        *parser->free_storage++ = *at;
    }
    *parser->free_storage++ = '\0';
    *text = at;
    return name;
}

static bool takes_pairs(const Option *option)
{
    return option->value_name && strchr(option->value_name, '=');
}

/* Only the key is a name: the value is kept whole. */
static Setting read_pair(Parser *parser, const Option *option, const char *text)
{
    const char *key = take_name(parser, &text, "=");
    return *text ? (Setting){option, text + 1, key} : (Setting){option, key};
}

static Setting take_item(Parser *parser, const Option *option, const char **list)
{
    const char *first = take_name(parser, list, takes_pairs(option) ? ",=" : ",");
    if (**list != '=') {
        return (Setting){option, first};
    }
    ++*list;
    return (Setting){option, take_name(parser, list, ","), first};
}

static ExitStatus add_list(Parser *parser, const Option *option, const char *list)
{
    size_t earlier = parser->call->setting_count;
    while (*(list += strspn(list, ", "))) {
        add_setting(parser->call, take_item(parser, option, &list));
    }
    if (parser->call->setting_count == earlier) {
        return fail("%s needs a value: %s", option->name, option->value_name);
    }
    return EXIT_CLEAN;
}

static ExitStatus add_value(Parser *parser, const Option *option, const char *value)
{
    bool takes_many = option->kind == OPTION_LIST || option->kind == OPTION_REPEATED;
    const char *earlier = option_text(parser->call, option->name, value);
    int64_t number = 0;
    double real = 0;

    parser->open_list = takes_many ? option : NULL;
    if (option->kind == OPTION_LIST) {
        return add_list(parser, option, value);
    }
    if (option->kind == OPTION_NUMBER && !parse_count(value, &number)) {
        return fail("%s takes a whole number from 0 up, not '%s'", option->name, value);
    }
    if (option->kind == OPTION_REAL && !parse_real(value, &real)) {
        return fail("%s takes a number from 0 up, not '%s'", option->name, value);
    }
    if (option->kind == OPTION_SIZE && !parse_size(value, &number)) {
        return fail("%s takes a size such as 4096, 100KB or 1.5MiB, not '%s'", option->name, value);
    }
    if (!takes_many && strcmp(earlier, value) != 0) {
        return fail("%s is given twice, as '%s' and as '%s'", option->name, earlier, value);
    }
    add_setting(parser->call,
                takes_pairs(option) ? read_pair(parser, option, value) : (Setting){option, value});
    return EXIT_CLEAN;
}

/* Reads the option at `words[*index]`, and moves on if its value is the next word. */
static ExitStatus parse_option(Parser *parser, int count, char **words, int *index)
{
    const char *word = words[*index];
    size_t size = strcspn(word, "=");
    const char *attached = word[size] ? word + size + 1 : NULL;
    const Option *option = find_option(parser->call->command, word, size);

    if (!option) {
        return unknown_option(parser->call->command, word, size);
    }
    if (option->kind == OPTION_FLAG) {
        return attached ? fail("%s takes no value", option->name) : add_value(parser, option, "");
    }
    if (attached) {
        return add_value(parser, option, attached);
    }
    if (*index + 1 == count || strncmp(words[*index + 1], "--", 2) == 0) {
        return fail("%s needs a value: %s", option->name, option->value_name);
    }
    return add_value(parser, option, words[++*index]);
}

static ExitStatus parse_operand(Parser *parser, const char *word)
{
    Invocation *call = parser->call;
    size_t given = parser->operand_count + option_given(call, "--output");

    if (given < parser->operands_allowed || (parser->last_operand_repeats && !parser->open_list)) {
        call->operands[parser->operand_count++] = word;
        parser->open_list = NULL;
        return EXIT_CLEAN;
    }

    /* As in other ONNX tools: `--input-shape x:1,3 y:1,4`. */
    if (parser->open_list) {
        return add_value(parser, parser->open_list, word);
    }
    return fail("'%s' is one argument too many; usage: onnxsurg %s %s", word, call->command->name,
                call->command->operands);
}

static void count_operands(Parser *parser, const char *usage)
{
    parser->last_operand_repeats = strstr(usage, "...") && !strstr(usage, "--");
    while (*usage && *usage != '-') {
        parser->operands_allowed++;
        parser->operands_required += *usage != '[';
        usage += strcspn(usage, " ");
        usage += strspn(usage, " ");
    }
}

static ExitStatus place_operands(Parser *parser)
{
    Invocation *call = parser->call;
    const Command *command = call->command;
    bool writes = command->traits & WRITES_MODEL;

    call->output = writes ? option_text(call, "--output", NULL) : NULL;
    size_t given = parser->operand_count + (call->output != NULL);
    if (call->output && given > parser->operands_allowed) {
        return fail("OUT is given twice, as '%s' and as '%s'",
                    call->operands[parser->operand_count - 1], call->output);
    }
    size_t spared = 0;
    for (size_t i = 0; i < call->setting_count; i++) {
        size_t spares = call->settings[i].option->spares;
        spared = spares > spared ? spares : spared;
    }
    if ((spared > 0 ? parser->operand_count + spared : given) < parser->operands_required) {
        const char *missing = command->operands;
        for (size_t i = 0; i < parser->operand_count; i++) {
            missing += strcspn(missing, " ") + 1;
        }
        return fail("%.*s is missing; usage: onnxsurg %s %s", (int)strcspn(missing, " "), missing,
                    command->name, command->operands);
    }
    if (writes && !call->output && given >= parser->operands_required) {
        call->output = call->operands[parser->operand_count - 1];
        call->operands[--parser->operand_count] = NULL;
    }
    call->operand_count = parser->operand_count;
    return EXIT_CLEAN;
}

/* Lays the values out by option, in the order that option_values() counts on. */
static void group_values(Invocation *call)
{
    size_t count = 0;
    const Option *option = NULL;
    for (size_t i = 0; (option = command_option(call->command, i)); i++) {
        for (size_t j = 0; j < call->setting_count; j++) {
            if (call->settings[j].option == option) {
                call->values[count++] = call->settings[j].value;
            }
        }
    }
}

ExitStatus invocation_parse(Invocation *call, const Command *command, int count, char **words)
{
    /* No command line has more values than letters. */
    size_t letters = 1;
    for (int i = 0; i < count; i++) {
        letters += strlen(words[i]) + 1;
    }
    *call = (Invocation){
        .command = command,
        .operands = calloc(letters + strlen(command->operands), sizeof *call->operands),
        .settings = calloc(letters, sizeof *call->settings),
        .values = calloc(letters, sizeof *call->values),
        .storage = calloc(letters, 1),
    };
    if (!call->operands || !call->settings || !call->values || !call->storage) {
        return fail("out of memory");
    }

    Parser parser = {.call = call, .free_storage = call->storage};
    count_operands(&parser, command->operands);

    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        ExitStatus status = EXIT_CLEAN;
        if (options_ended || words[i][0] != '-' || words[i][1] == '\0') {
            status = parse_operand(&parser, words[i]);
        } else if (strcmp(words[i], "--") == 0 && strstr(command->operands, "--")) {
            call->other_command =
                (Strings){(const char *const *)words + i + 1, (size_t)(count - i - 1)};
            break;
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
        } else {
            status = parse_option(&parser, count, words, &i);
        }
        if (status != EXIT_CLEAN) {
            return status;
        }
    }
    if (option_given(call, "--external-data") && option_given(call, "--single-file")) {
        return fail("--external-data and --single-file exclude each other");
    }
    group_values(call);
    return place_operands(&parser);
}

void invocation_free(Invocation *call)
{
    free(call->operands);
    free(call->settings);
    free(call->values);
    free(call->storage);
}

bool asks_for_help(int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

/* Reading the options of a parsed command line. */
#include <string.h>

#include "command.h"
#include "numbers.h"

static const Setting *find_setting(const Invocation *call, const char *name)
{
    for (size_t i = 0; i < call->setting_count; i++) {
        if (strcmp(call->settings[i].option->name, name) == 0) {
            return &call->settings[i];
        }
    }
    return NULL;
}

bool option_given(const Invocation *call, const char *name)
{
    return find_setting(call, name) != NULL;
}

const char *option_text(const Invocation *call, const char *name, const char *fallback)
{
    const Setting *setting = find_setting(call, name);
    return setting ? setting->value : fallback;
}

int64_t option_number(const Invocation *call, const char *name, int64_t fallback)
{
    const Setting *setting = find_setting(call, name);
    int64_t number = 0;
    return setting && parse_size(setting->value, &number) ? number : fallback;
}

Strings option_values(const Invocation *call, const char *name)
{
    size_t start = 0;
    const Option *option = NULL;

    for (size_t i = 0; (option = command_option(call->command, i)); i++) {
        size_t count = 0;
        for (size_t j = 0; j < call->setting_count; j++) {
            count += call->settings[j].option == option;
        }
        if (count > 0 && strcmp(option->name, name) == 0) {
            return (Strings){call->values + start, count};
        }
        start += count;
    }
    return (Strings){0};
}

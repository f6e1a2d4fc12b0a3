#include "target/site.h"

#include "base/words.h"
#include "ir/declared.h"

bool site_blame(Site *site, const char *format, ...)
{
    Text *cause = site->cause;
    if (!cause) {
        return true;
    }
    if (cause->size > 0) {
        text_add(cause, "; ");
    }
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause, format, arguments);
    va_end(arguments);
    return true;
}

const char *site_value_text(Site *site, const Value *value)
{
    return value_to_string(value, site->arena);
}

const char *site_declared_text(Site *site, const DeclaredType *type)
{
    return declared_to_string(type, site->arena);
}

int site_input_index(const Site *site, Bytes name)
{
    for (size_t i = 0; site->schema && i < site->schema->input_count; i++) {
        if (word_is(name, site->schema->inputs[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

Tensor *site_input(const Site *site, const char *name)
{
    int index = site_input_index(site, (Bytes){name, strlen(name)});
    return index < 0 ? NULL : node_input(site->node, (size_t)index);
}

static bool test_input(Site *site, const Condition *condition, InputTest test, int index)
{
    Tensor *input = index < 0 ? NULL : node_input(site->node, (size_t)index);
    if (!input || !test(site, condition, input)) {
        return false;
    }
    site->tensor = input;
    return true;
}

bool site_any_input(Site *site, const Condition *condition, InputTest test)
{
    const char *names = condition->subject;
    if (!names) {
        return test_input(site, condition, test, 0);
    }
    Bytes name;
    while (words_next(&names, &name)) {
        if (test_input(site, condition, test, site_input_index(site, name))) {
            return true;
        }
    }
    return false;
}

bool constant_has(const Tensor *tensor, NumberTest test, const void *user, FoundNumber *found)
{
    return tensor &&
           data_find(&tensor->graph->model->context, tensor->value.data, test, user, found);
}

bool size_follows_input(const Expr *size)
{
    return expr_find_symbol(size, SYMBOL_NAMED) || expr_find_symbol(size, SYMBOL_UNNAMED);
}

#include "ops/draft.h"

#include "base/text.h"

void draft_block(Draft *draft, const char *remedies, const char *format, ...)
{
    if (draft->obstacle) {
        return;
    }
    Text text = {.context = draft->context};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    const char *copy = arena_string(&draft->arena, text_string(&text), text.size);
    text_free(&text);
    draft->obstacle = copy ? copy : "";
    draft->remedies = remedies;
}

static size_t attribute_place(const Draft *draft, const char *name)
{
    size_t place = 0;
    while (place < draft->attribute_count && strcmp(draft->attributes[place].name, name) != 0) {
        place++;
    }
    return place;
}

const Attribute *draft_attribute(Draft *draft, const char *name)
{
    size_t place = attribute_place(draft, name);
    const Attribute *attribute = place < draft->attribute_count ? &draft->attributes[place] : NULL;
    if (attribute && attribute->reference) {
        draft_block(draft, "", "its %s comes from the function's caller", name);
        return NULL;
    }
    return attribute;
}

int64_t draft_int(Draft *draft, const char *name, int64_t fallback)
{
    const Attribute *attribute = draft_attribute(draft, name);
    return attribute && attribute->kind == ATTRIBUTE_INT && attribute->count ? attribute->ints[0]
                                                                             : fallback;
}

bool draft_string_is(Draft *draft, const char *name, const char *fallback, const char *value)
{
    const Attribute *attribute = draft_attribute(draft, name);
    bool given = attribute && attribute->kind == ATTRIBUTE_STRING && attribute->count;
    return strcmp(given ? attribute->strings[0].data : fallback, value) == 0;
}

void draft_set(Draft *draft, Attribute attribute)
{
    size_t place = attribute_place(draft, attribute.name);
    if (attribute.ints && place < draft->node->attribute_count + DRAFT_SPARE_OPERANDS) {
        draft->attributes[place] = attribute;
        draft->attribute_count += place == draft->attribute_count;
        draft->changed = true;
    }
}

void draft_set_int(Draft *draft, const char *name, int64_t value)
{
    const int64_t *copy = arena_copy(&draft->arena, &value, 1, sizeof value);
    draft_set(draft, (Attribute){name, ATTRIBUTE_INT, 1, .ints = copy});
}

void draft_set_float(Draft *draft, const char *name, float value)
{
    const float *copy = arena_copy(&draft->arena, &value, 1, sizeof value);
    draft_set(draft, (Attribute){name, ATTRIBUTE_FLOAT, 1, .floats = copy});
}

void draft_set_string(Draft *draft, const char *name, const char *value)
{
    const Bytes *copy = arena_copy(&draft->arena, &(Bytes){value, strlen(value)}, 1, sizeof *copy);
    draft_set(draft, (Attribute){name, ATTRIBUTE_STRING, 1, .strings = copy});
}

void draft_drop(Draft *draft, const char *name)
{
    size_t place = attribute_place(draft, name);
    if (place < draft->attribute_count) {
        Attribute *attribute = &draft->attributes[place];
        memmove(attribute, attribute + 1, (--draft->attribute_count - place) * sizeof *attribute);
        draft->changed = true;
    }
}

bool draft_has_input(const Draft *draft, size_t index)
{
    return index < draft->input_count && (draft->inputs[index].tensor || draft->inputs[index].data);
}

const Value *draft_value(const Draft *draft, size_t index)
{
    static const Value unknown = {0};
    const Tensor *tensor = index < draft->input_count ? draft->inputs[index].tensor : NULL;
    return tensor ? &tensor->value : &unknown;
}

const Data *draft_data(const Draft *draft, size_t index)
{
    const Data *own = index < draft->input_count ? draft->inputs[index].data : NULL;
    return own ? own : draft_value(draft, index)->data;
}

void draft_set_input(Draft *draft, size_t index, DraftInput input)
{
    bool omits = !input.tensor && !input.data;
    if (index >= draft->node->input_count + DRAFT_SPARE_OPERANDS ||
        (omits && index >= draft->input_count)) {
        return;
    }
    draft->inputs[index] = input;
    draft->input_count = index < draft->input_count ? draft->input_count : index + 1;
    while (draft->input_count > 0 && !draft_has_input(draft, draft->input_count - 1)) {
        draft->input_count--;
    }
    draft->changed = true;
}

void draft_set_constant(Draft *draft, size_t index, Data *data)
{
    if (data && list_push(draft->context, &draft->made, data)) {
        draft_set_input(draft, index, (DraftInput){.data = data});
    } else {
        data_release(data);
    }
}

#include <inttypes.h>

#include "io/text/printer.h"

/* Pads and permutations are no weights, and are never left out. */
enum {
    ALWAYS_SHOWN_ITEMS = 32
};

static void print_item(Printer *printer, const Attribute *attribute, size_t index)
{
    switch (attribute_item_kind(attribute->kind)) {
    case ATTRIBUTE_INT:
        text_format(printer->text, "%" PRId64, attribute->ints[index]);
        break;
    case ATTRIBUTE_FLOAT:
        print_real_bits(printer, true, &attribute->floats[index]);
        break;
    case ATTRIBUTE_STRING:
        print_string(printer, attribute->strings[index]);
        break;
    case ATTRIBUTE_TENSOR:
        print_stored(printer, &attribute->tensors[index], attribute->tensors[index].name, true);
        break;
    case ATTRIBUTE_GRAPH:
        if (printer->brief) {
            print_name(printer, attribute->graphs[index]->name);
        } else {
            print_graph(printer, attribute->graphs[index]);
        }
        break;
    case ATTRIBUTE_TYPE:
        print_annotation(printer, &(Annotation){.type = attribute->types[index]});
        print_type(printer, attribute->types[index]);
        break;
    default:
        if (printer->exact) {
            print_hex(printer, attribute->strings[index]);
        } else {
            text_add(printer->text, "...");
        }
    }
}

static void print_value(Printer *printer, const Attribute *attribute)
{
    if (attribute->reference) {
        text_add(printer->text, "@");
        print_name(printer, attribute->reference);
        return;
    }
    if (attribute->kind == ATTRIBUTE_UNDEFINED) {
        text_add(printer->text, "?");
        return;
    }
    bool is_list = attribute_item_kind(attribute->kind) != attribute->kind;
    bool is_long =
        attribute->count > printer->element_limit && attribute->count > ALWAYS_SHOWN_ITEMS;
    if (is_list && !printer->exact && is_long) {
        text_add(printer->text, "[...]");
        return;
    }
    text_add(printer->text, is_list ? "[" : "");
    for (size_t i = 0; i < attribute->count; i++) {
        text_add(printer->text, i > 0 ? ", " : "");
        print_item(printer, attribute, i);
    }
    text_add(printer->text, is_list ? "]" : "");
}

void print_attribute(Printer *printer, const Attribute *attribute)
{
    print_annotation(printer, &(Annotation){attribute->notes});
    print_name(printer, attribute->name);
    bool untyped_reference = attribute->reference && attribute->kind == ATTRIBUTE_UNDEFINED;
    if ((attribute->count == 0 && !untyped_reference) ||
        attribute_item_kind(attribute->kind) == ATTRIBUTE_SPARSE_TENSOR) {
        text_format(printer->text, ": %s", attribute_kind_word(attribute->kind));
    }
    text_add(printer->text, " = ");
    print_value(printer, attribute);
}

void display_attribute_value(const Attribute *attribute, size_t element_limit, Text *text)
{
    Printer printer = {.text = text, .brief = true, .element_limit = element_limit};
    print_value(&printer, attribute);
}

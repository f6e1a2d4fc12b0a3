#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/real_text.h"
#include "io/binary/fields.h"
#include "io/binary/typed_data.h"
#include "io/spelling.h"
#include "io/text/printer.h"
#include "tensor/view.h"

enum {
    ENTRIES_PER_LINE = 16
};

void print_real_bits(Printer *printer, bool single, const void *value)
{
    uint64_t bits = 0;
    memcpy(&bits, value, single ? sizeof(float) : sizeof(double));
    double real = single ? *(const float *)value : *(const double *)value;
    uint64_t payload = bits & (single ? 0x7FFFFFU : 0xFFFFFFFFFFFFFU);
    uint64_t plain_payload = single ? 0x400000U : 0x8000000000000U;
    if (isnan(real) && payload != plain_payload) {
        text_format(printer->text, "0x%" PRIx64, bits);
    } else {
        text_add_real(printer->text, real, single);
    }
}

/* `layout` says what `view` holds: the entries of the typed field, or for people the elements. */
static void print_entry(Printer *printer, const View *view, TypedLayout layout, size_t index)
{
    const char *entry = (const char *)view->elements + index * layout.entry_size;
    if (layout.field == FIELD_TENSOR_FLOAT_DATA || layout.field == FIELD_TENSOR_DOUBLE_DATA) {
        print_real_bits(printer, layout.field == FIELD_TENSOR_FLOAT_DATA, entry);
    } else if (layout.field == FIELD_TENSOR_STRING_DATA) {
        print_string(printer, ((const Bytes *)view->elements)[index]);
    } else if (!printer->exact && dtype_is_float(view->dtype)) {
        text_add_real(printer->text, view_real(view, index), true);
    } else if (dtype_is_integer(view->dtype) && !dtype_is_unsigned(view->dtype) &&
               !layout.is_packed) {
        text_format(printer->text, "%" PRId64, view_int(view, index));
    } else {
        uint64_t bits = 0;
        memcpy(&bits, entry, layout.entry_size);
        text_format(printer->text, "%" PRIu64, bits);
    }
}

static void print_entries(Printer *printer, const View *view, TypedLayout layout)
{
    printer->depth++;
    for (size_t i = 0; i < layout.entry_count && !printer->text->failed; i++) {
        text_add(printer->text, i > 0 ? "," : "");
        if (layout.entry_count > ENTRIES_PER_LINE && i % ENTRIES_PER_LINE == 0 && !printer->brief) {
            print_line_break(printer);
        } else if (i > 0) {
            text_add(printer->text, " ");
        }
        print_entry(printer, view, layout, i);
    }
    printer->depth--;
}

static void print_elements(Printer *printer, const Data *data)
{
    Context *context = printer->text->context;
    TypedLayout layout = typed_layout(data->dtype, data->count);
    View view = {data->dtype, dtype_size(data->dtype), data->rank, data->dims, data->count};
    if (layout.is_packed && printer->exact) {
        void *packed = memory_new(context, layout.entry_count, 1);
        view.elements = packed;
        if (packed && context_latch(context, data_read_packed(context, data, 0, layout.entry_count,
                                                              packed)) == ONNXSURG_OK) {
            print_entries(printer, &view, layout);
        }
        memory_free(context, packed);
    } else if (view_of(context, data, &view)) {
        layout.entry_count = layout.is_packed ? data->count : layout.entry_count;
        layout.is_packed = false;
        print_entries(printer, &view, layout);
    }
}

static void print_external(Printer *printer, const ExternalEntries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        text_format(printer->text, "%s\"%s\": ", i == 0 ? "[" : ", ", entries->keys[i]);
        print_string(printer, (Bytes){entries->values[i], strlen(entries->values[i])});
    }
    text_add(printer->text, "]");
}

static void print_data_type(Printer *printer, const Data *data)
{
    text_add(printer->text, data ? dtype_name(data->dtype) : "undefined");
    for (int i = 0; data && i < data->rank; i++) {
        text_format(printer->text, "%s%" PRId64 "%s", i == 0 ? "[" : ",", data->dims[i],
                    i + 1 == data->rank ? "]" : "");
    }
}

void print_stored(Printer *printer, const Stored *stored, Name name, bool in_attribute)
{
    const Data *data = stored->data;
    ExternalEntries entries;
    bool external = external_plan_entries(printer->plan, stored, in_attribute, &entries);
    Notes notes = {.spelling = spelling_if(!data, SPELLING_OPAQUE)};
    if (stored->notes && spelled(stored->notes, SPELLING_OPAQUE) == !data) {
        notes = *stored->notes;
        notes.spelling &= ~spelling_if(external, SPELLING_DEFAULT_LOCATION);
    }
    if (in_attribute && name && name_size(name) == 0) {
        notes.spelling |= SPELLING_EMPTY_NAME;
        name = NULL;
    }
    print_annotation(printer, &(Annotation){&notes});
    print_data_type(printer, data);
    if (name) {
        text_add(printer->text, " ");
        print_name(printer, name);
    }
    text_add(printer->text, name || external ? " = " : " ");
    if (external) {
        print_external(printer, &entries);
    } else if (!printer->exact && (!data || data->count > printer->element_limit)) {
        text_add(printer->text, "{...}");
    } else {
        text_add(printer->text, "{");
        if (data) {
            print_elements(printer, data);
        }
        text_add(printer->text, "}");
    }
}

void display_data(const Data *data, Name name, size_t element_limit, Text *text)
{
    Printer printer = {.text = text, .brief = true, .element_limit = element_limit};
    print_stored(&printer, &(Stored){.data = (Data *)data}, name, false);
}

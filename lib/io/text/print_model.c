#include <inttypes.h>

#include "io/spelling.h"
#include "io/text/printer.h"

static void start_field(Printer *printer, const char *key)
{
    text_add(printer->text, ",");
    print_line_break(printer);
    text_add(printer->text, key);
}

static void print_text_field(Printer *printer, const char *key, Name value)
{
    if (value) {
        start_field(printer, key);
        print_quoted(printer, value);
    }
}

static void open_header(Printer *printer)
{
    text_add(printer->text, "<");
    printer->depth++;
    print_line_break(printer);
}

static void close_header(Printer *printer)
{
    printer->depth--;
    text_add(printer->text, "\n>\n");
}

static void print_opsets(Printer *printer, const Array *opsets)
{
    start_field(printer, "opset_import: [");
    printer->depth++;
    for (size_t i = 0; i < opsets->count; i++) {
        const Opset *opset = (const Opset *)opsets->items + i;
        text_add(printer->text, i > 0 ? ", " : "");
        if (printer->exact && opset->notes) {
            print_line_break(printer);
            print_annotation(printer, &(Annotation){opset->notes});
        }
        print_quoted(printer, opset->domain);
        text_format(printer->text, ": %" PRId64, opset->version);
    }
    printer->depth--;
    text_add(printer->text, "]");
}

static void print_parameters(Printer *printer, const Function *function)
{
    size_t plain_count = function->parameters.count;
    size_t count = plain_count + function->defaults->attribute_count;
    for (size_t i = 0; i < count; i++) {
        text_add(printer->text, i > 0 ? ", " : "<");
        if (i < plain_count) {
            print_name(printer, function->parameters.items[i]);
        } else {
            print_attribute(printer, &function->defaults->attributes[i - plain_count]);
        }
    }
    text_add(printer->text, count > 0 ? "> " : "");
}

static void print_function(Printer *printer, const Function *function)
{
    Notes notes = function->notes ? *function->notes : (Notes){0};
    Name doc = notes.doc;
    notes.doc = NULL;
    text_add(printer->text, "\n");
    print_annotation(printer, &(Annotation){&notes});
    open_header(printer);
    text_add(printer->text, "domain: ");
    print_quoted(printer, function->domain);
    print_text_field(printer,
                     "overload: ", name_size(function->overload) ? function->overload : NULL);
    print_opsets(printer, &function->opsets);
    print_text_field(printer, "doc_string: ", doc);
    close_header(printer);
    print_name(printer, function->name);
    text_add(printer->text, " ");
    print_parameters(printer, function);
    print_contents(printer, function->body);
    text_add(printer->text, "\n");
}

static void print_model(Printer *printer, const Model *model)
{
    const Notes notes = model->notes ? *model->notes : (Notes){0};
    print_annotation(printer, &(Annotation){&(Notes){.unparsed = notes.unparsed}});
    open_header(printer);
    text_format(printer->text, "ir_version: %" PRId64, model->ir_version);
    print_opsets(printer, &model->opsets);
    print_text_field(printer, "producer_name: ", model->producer_name);
    print_text_field(printer, "producer_version: ", model->producer_version);
    print_text_field(printer, "domain: ", model->domain);
    if (model->model_version != 0 || spelled(&notes, SPELLING_ZERO_VERSION)) {
        start_field(printer, "model_version: ");
        text_format(printer->text, "%" PRId64, model->model_version);
    }
    print_text_field(printer, "doc_string: ", notes.doc);
    if (notes.metadata_count > 0) {
        start_field(printer, "");
        print_metadata(printer, &notes);
    }
    close_header(printer);
    print_graph(printer, model->graph);
    text_add(printer->text, "\n");
    for (size_t i = 0; i < model->functions.count; i++) {
        print_function(printer, model->functions.items[i]);
    }
}

Status write_model_text(Model *model, const ExternalPlan *plan, Output *output)
{
    Text text = {.context = &model->context};
    print_model(&(Printer){.text = &text, .plan = plan, .exact = true}, model);
    output_add(output, (Bytes){text.bytes, text.size});
    text_free(&text);
    return model->context.failure;
}

void display_model(const Model *model, size_t element_limit, const Map *remarks, Text *text)
{
    print_model(&(Printer){.text = text, .element_limit = element_limit, .remarks = remarks},
                model);
}

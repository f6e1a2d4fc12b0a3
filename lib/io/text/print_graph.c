#include <string.h>

#include "io/binary/encode.h"
#include "io/text/printer.h"
#include "io/writable.h"

enum {
    /* More ports than this get a line each. */
    PORTS_PER_LINE = 3
};

static void print_declaration(Printer *printer, Name name, const Declaration *declaration)
{
    print_annotation(printer, &(Annotation){declaration->notes, declaration->type});
    if (declaration->type) {
        print_type(printer, declaration->type);
        text_add(printer->text, " ");
    }
    print_name(printer, name);
}

static void print_ports(Printer *printer, const List *ports)
{
    text_add(printer->text, "(");
    printer->depth++;
    for (size_t i = 0; i < ports->count; i++) {
        const Port *port = ports->items[i];
        text_add(printer->text, i > 0 ? "," : "");
        if (ports->count > PORTS_PER_LINE) {
            print_line_break(printer);
        } else if (i > 0) {
            text_add(printer->text, " ");
        }
        print_declaration(printer, port->use.tensor->name, &port->declaration);
    }
    printer->depth--;
    if (ports->count > PORTS_PER_LINE) {
        print_line_break(printer);
    }
    text_add(printer->text, ")");
}

static void start_local(Printer *printer, bool *started)
{
    text_add(printer->text, *started ? "," : " <");
    *started = true;
    print_line_break(printer);
}

static void print_locals(Printer *printer, const Graph *graph)
{
    bool started = false;
    printer->depth++;
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer && !(printer->exact && tensor_is_sparse(tensor))) {
            start_local(printer, &started);
            print_stored(printer, &tensor->initializer, tensor->name, false);
        }
    }
    List described = {0};
    if (printer->exact) {
        graph_list_value_infos(graph, &described);
    }
    for (size_t i = 0; i < described.count; i++) {
        const Tensor *tensor = described.items[i];
        start_local(printer, &started);
        print_declaration(printer, tensor->name, tensor->value_info);
    }
    list_free(&graph->model->context, &described);
    printer->depth--;
    if (started) {
        print_line_break(printer);
        text_add(printer->text, ">");
    }
}

static void print_domain(Printer *printer, Name domain)
{
    size_t size = name_size(domain);
    bool dotted_words = true;
    for (size_t start = 0; dotted_words && start <= size;) {
        const char *dot = memchr(domain + start, '.', size - start);
        size_t end = dot ? (size_t)(dot - domain) : size;
        dotted_words = is_plain_word((Bytes){domain + start, end - start});
        start = end + 1;
    }
    if (dotted_words) {
        text_add(printer->text, domain);
    } else {
        print_quoted(printer, domain);
    }
    text_add(printer->text, ".");
}

static void print_attributes(Printer *printer, const Node *node)
{
    bool on_lines = node->has_subgraphs && !printer->brief;
    text_add(printer->text, " <");
    printer->depth++;
    for (size_t i = 0; i < node->attribute_count; i++) {
        text_add(printer->text, i > 0 ? "," : "");
        if (on_lines) {
            print_line_break(printer);
        } else if (i > 0) {
            text_add(printer->text, " ");
        }
        print_attribute(printer, &node->attributes[i]);
    }
    printer->depth--;
    if (on_lines) {
        print_line_break(printer);
    }
    text_add(printer->text, ">");
}

static void print_inferred(Printer *printer, const Node *node)
{
    Text types = {.context = printer->text->context};
    bool known = false;
    for (size_t i = 0; i < node->output_count; i++) {
        const Tensor *output = node->outputs[i];
        text_add(&types, i > 0 ? ", " : "");
        if (output && output->value.kind != TYPE_UNKNOWN) {
            value_print(&output->value, &types);
            known = true;
        } else {
            text_add(&types, "?");
        }
    }
    if (known) {
        text_add(printer->text, "  # ");
        display_bytes((Bytes){types.bytes, types.size}, printer->text);
    }
    text_free(&types);
}

static void print_remarks(Printer *printer, const Node *node)
{
    const char *line = printer->remarks ? map_get(printer->remarks, node->object.id) : NULL;
    while (line && *line) {
        size_t size = strcspn(line, "\n");
        text_add(printer->text, "# ");
        display_bytes((Bytes){line, size}, printer->text);
        print_line_break(printer);
        line += size + (line[size] != '\0');
    }
}

static void print_node(Printer *printer, const Node *node)
{
    print_remarks(printer, node);
    print_annotation(printer, &(Annotation){node->notes});
    if (name_size(node->name) > 0) {
        text_add(printer->text, "[");
        print_name(printer, node->name);
        text_add(printer->text, "] ");
    }
    for (size_t i = 0; i < node->output_count; i++) {
        print_name(printer, node->outputs[i] ? node->outputs[i]->name : NULL);
        text_add(printer->text, i + 1 < node->output_count ? ", " : " ");
    }
    text_add(printer->text, "= ");
    if (name_size(node->domain) > 0) {
        print_domain(printer, node->domain);
    }
    print_name(printer, node->op);
    if (name_size(node->overload) > 0) {
        text_add(printer->text, ":");
        print_name(printer, node->overload);
    }
    if (node->attribute_count > 0) {
        print_attributes(printer, node);
    }
    text_add(printer->text, " (");
    for (size_t i = 0; i < node->input_count; i++) {
        text_add(printer->text, i > 0 ? ", " : "");
        print_name(printer, node->inputs[i].tensor ? node->inputs[i].tensor->name : NULL);
    }
    text_add(printer->text, ")");
    if (!printer->exact) {
        print_inferred(printer, node);
    }
}

void print_contents(Printer *printer, const Graph *graph)
{
    if (printer->depth > 2 * LIMIT_NESTING) {
        text_add(printer->text, "...");
        return;
    }
    print_ports(printer, &graph->inputs);
    text_add(printer->text, " => ");
    print_ports(printer, &graph->outputs);
    print_locals(printer, graph);
    text_add(printer->text, " {");
    printer->depth++;
    for (const Node *node = graph->first_node; node; node = node->next) {
        print_line_break(printer);
        print_node(printer, node);
    }
    printer->depth--;
    print_line_break(printer);
    text_add(printer->text, "}");
}

void print_graph(Printer *printer, const Graph *graph)
{
    print_annotation(printer, &(Annotation){graph->notes});
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (printer->exact && tensor->is_initializer && tensor_is_sparse(tensor)) {
            Output output;
            output_init(&output, printer->text->context);
            encode_sparse(&output, tensor);
            print_annotation(printer, &(Annotation){.sparse = output_bytes(&output)});
            output_free(&output);
        }
    }
    print_name(printer, graph->name);
    text_add(printer->text, " ");
    print_contents(printer, graph);
}

void display_node(const Node *node, size_t element_limit, const Map *remarks, Text *text)
{
    Printer printer = {
        .text = text, .brief = true, .element_limit = element_limit, .remarks = remarks};
    print_node(&printer, node);
}

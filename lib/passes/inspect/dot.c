/* An excerpt in Graphviz's language. Constants are lines in the box of the node that reads them. */
#include <string.h>

#include "io/text/text_form.h"
#include "ir/graph.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/inspect/counts.h"
#include "passes/inspect/neighbours.h"
#include "passes/inspect/print.h"

enum {
    /* Where a line of a label is broken, at the next space. */
    LINE_BYTES = 44,
    MOST_LINE_BYTES = 120
};

typedef struct Drawing {
    const Excerpt *excerpt;
    Text *text;
    Text line;
    Text edges; /* They come last: an edge within a cluster would pull its ends in. */
    Map drawn;  /* Nodes and tensors, by id. */
} Drawing;

static void add_quoted(Text *text, Bytes bytes)
{
    size_t column = 0;
    for (size_t i = 0; i < bytes.size; i++, column++) {
        char c = bytes.data[i];
        bool starts_character = (c & 0xC0) != 0x80;
        if ((c == ' ' && column > LINE_BYTES) || (starts_character && column > MOST_LINE_BYTES)) {
            text_add(text, "\\n");
            column = 0;
        }
        text_add(text, c == '"' || c == '\\' ? "\\" : "");
        text_add_bytes(text, &c, 1);
        text_add(text, c == '&' ? "amp;" : "");
    }
}

/* Moves the line into a label, where it is only text whatever it holds. */
static void end_line(Drawing *drawing, Text *label)
{
    Text safe = {.context = label->context};
    display_bytes((Bytes){drawing->line.bytes, drawing->line.size}, &safe);
    add_quoted(label, (Bytes){safe.bytes, safe.size});
    text_add(label, "\\n");
    text_free(&safe);
    text_clear(&drawing->line);
}

static void add_line(Drawing *drawing, const char *line, size_t size)
{
    if (size > 0) {
        text_add_bytes(&drawing->line, line, size);
        end_line(drawing, drawing->text);
    }
}

static bool is_drawn(const Drawing *drawing, const Object *object)
{
    return map_get(&drawing->drawn, object->id) != NULL;
}

static void begin_shape(Drawing *drawing, const Object *object)
{
    map_put(drawing->text->context, &drawing->drawn, object->id, (void *)object);
    text_format(drawing->text, "  n%u [label=\"", object->id);
}

static void describe_operands(Drawing *drawing, const Node *node)
{
    size_t limit = drawing->excerpt->element_limit;
    for (size_t i = 0; i < node->attribute_count; i++) {
        text_format(&drawing->line, "%s = ", node->attributes[i].name);
        display_attribute_value(&node->attributes[i], limit, &drawing->line);
        end_line(drawing, drawing->text);
    }
    for (size_t i = 0; i < node->input_count; i++) {
        const Data *data = node_input(node, i) ? tensor_stored_data(node_input(node, i)) : NULL;
        const Schema *schema = data ? node_schema(node) : NULL;
        const SchemaParameter *parameter = schema ? schema_input(schema, i) : NULL;
        if (parameter && parameter->arity != ARITY_VARIADIC) {
            text_format(&drawing->line, "%s: ", parameter->name);
        } else if (data) {
            text_format(&drawing->line, "input %zu: ", i);
        }
        if (data) {
            display_data(data, NULL, limit, &drawing->line);
            end_line(drawing, drawing->text);
        }
    }
}

static void draw_node(Drawing *drawing, const Node *node)
{
    const char *remarks = map_get(&drawing->excerpt->remarks, node->object.id);
    const char *colour = "white";
    begin_shape(drawing, &node->object);
    text_format(&drawing->line, "%s%s", node->standard ? "" : node->domain,
                node->standard ? "" : ".");
    add_line(drawing, node->op, name_size(node->op));
    add_line(drawing, node->name, name_size(node->name));
    describe_operands(drawing, node);
    if (remarks) {
        colour = remarks[0] == 'e' || strstr(remarks, "\nerror") ? "#ffd0cc" : "#fff0b3";
        text_add(drawing->text, "\\n");
    }
    while (remarks && *remarks) {
        size_t size = strcspn(remarks, "\n");
        add_line(drawing, remarks, size);
        remarks += size + 1;
    }
    text_format(drawing->text, "\", fillcolor=\"%s\"%s];\n", colour,
                node == drawing->excerpt->centre ? ", penwidth=3" : "");
}

/* An input or output of the model, or where the drawing is cut off. */
static void draw_tensor(Drawing *drawing, const Tensor *tensor)
{
    if (!is_drawn(drawing, &tensor->object)) {
        bool is_port = tensor->input || tensor->output_count > 0;
        begin_shape(drawing, &tensor->object);
        add_line(drawing, tensor->name, name_size(tensor->name));
        text_format(drawing->text, "\", %s];\n",
                    is_port ? "shape=oval, fillcolor=\"#dbe9f6\""
                            : "shape=plaintext, style=\"\", fontcolor=gray40");
    }
}

static void draw_edge(Drawing *drawing, const Object *from, const Object *to, const Tensor *tensor)
{
    text_format(&drawing->edges, "  n%u -> n%u [label=\" ", from->id, to->id);
    value_print(&tensor->value, &drawing->line);
    end_line(drawing, &drawing->edges);
    text_add(&drawing->edges, "\"];\n");
}

static void draw_read(Drawing *drawing, const Tensor *tensor, const Node *reader)
{
    if (tensor->producer && is_drawn(drawing, &tensor->producer->object)) {
        draw_edge(drawing, &tensor->producer->object, &reader->object, tensor);
    } else {
        draw_tensor(drawing, tensor);
        draw_edge(drawing, &tensor->object, &reader->object, tensor);
    }
}

static void draw_operand(Drawing *drawing, const Tensor *tensor, const Node *reader)
{
    if (tensor && !tensor_stored_data(tensor)) {
        draw_read(drawing, tensor, reader);
    }
}

static void draw_exit(Drawing *drawing, const Tensor *tensor)
{
    draw_tensor(drawing, tensor);
    if (tensor->producer && is_drawn(drawing, &tensor->producer->object)) {
        draw_edge(drawing, &tensor->producer->object, &tensor->object, tensor);
    }
}

static void draw_graph(Drawing *drawing, const Graph *graph)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        if (!graph_input(graph, i)->is_initializer) {
            draw_tensor(drawing, graph_input(graph, i));
        }
    }
    for (const Node *node = graph->first_node; node; node = node->next) {
        if (node_is_weight(node) && !map_get(&drawing->excerpt->remarks, node->object.id)) {
            continue;
        }
        draw_node(drawing, node);
        for (size_t i = 0; i < node->input_count; i++) {
            draw_operand(drawing, node_input(node, i), node);
        }
        for (const Graph *inner = NULL; (inner = node_next_subgraph(node, inner));) {
            text_format(drawing->text, "  subgraph cluster%u {\n  color=gray60; label=\"",
                        inner->object.id);
            add_line(drawing, inner->name, name_size(inner->name));
            text_add(drawing->text, "\";\n");
            draw_graph(drawing, inner);
            text_add(drawing->text, "  }\n");
        }
    }
    for (size_t i = 0; i < graph->outputs.count; i++) {
        if (graph->owner) {
            draw_read(drawing, graph_output(graph, i), graph->owner);
        } else {
            draw_exit(drawing, graph_output(graph, i));
        }
    }
}

static void draw_neighbours(Drawing *drawing)
{
    const List *nodes = &drawing->excerpt->nodes;
    List reads = {0};
    for (size_t i = 0; i < nodes->count; i++) {
        draw_node(drawing, nodes->items[i]);
        reads.count = 0;
        node_collect_reads(nodes->items[i], &reads);
        for (size_t j = 0; j < reads.count; j++) {
            draw_operand(drawing, reads.items[j], nodes->items[i]);
        }
    }
    list_free(drawing->text->context, &reads);
    for (size_t i = 0; i < nodes->count; i++) {
        const Node *node = nodes->items[i];
        for (size_t j = 0; j < node->output_count; j++) {
            if (node->outputs[j] && tensor_escapes(node->outputs[j], &drawing->drawn)) {
                draw_exit(drawing, node->outputs[j]);
            }
        }
    }
}

void draw_excerpt(const Excerpt *excerpt, Text *text)
{
    Drawing drawing = {excerpt, text};
    text_init(&drawing.line, text->context);
    text_init(&drawing.edges, text->context);
    text_add(text,
             "digraph model {\n"
             "  graph [fontname=Helvetica, fontsize=11, ranksep=0.3];\n"
             "  node [fontname=Helvetica, fontsize=11, shape=box, style=\"rounded,filled\"];\n"
             "  edge [fontname=Helvetica, fontsize=10, color=gray40];\n");
    if (excerpt->centre) {
        draw_neighbours(&drawing);
    } else {
        draw_graph(&drawing, excerpt->model->graph);
    }
    text_add(text, text_string(&drawing.edges));
    text_add(text, "}\n");
    text_free(&drawing.line);
    text_free(&drawing.edges);
    map_free(text->context, &drawing.drawn);
}

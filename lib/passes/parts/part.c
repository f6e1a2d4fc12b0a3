#include "passes/parts/part.h"

#include "analysis/analysis.h"
#include "io/quantization_annotations.h"
#include "ir/clone.h"
#include "ir/declared.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "ir/node.h"
#include "ir/tensor.h"
#include "passes/housekeeping.h"
#include "passes/infer/annotate.h"

typedef enum Role {
    ROLE_OUTSIDE,
    ROLE_INSIDE,
    ROLE_INPUT
} Role;

typedef struct Cut {
    Model *model;
    const Boundary *boundary;
    uint8_t *roles; /* Role, by id. */
    List inputs;
    List pending;
    Cloner cloner;
} Cut;

void boundary_free(Context *context, Boundary *boundary)
{
    list_free(context, &boundary->inputs);
    list_free(context, &boundary->outputs);
}

static void add_input(Cut *cut, Tensor *tensor)
{
    if (cut->roles[tensor->object.id] != ROLE_INPUT) {
        cut->roles[tensor->object.id] = ROLE_INPUT;
        list_push(&cut->model->context, &cut->inputs, tensor);
    }
}

/* Walks back from the outputs until the inputs. */
static void mark_inside(Cut *cut)
{
    for (size_t i = 0; i < cut->boundary->inputs.count; i++) {
        add_input(cut, cut->boundary->inputs.items[i]);
    }
    for (size_t i = 0; i < cut->boundary->outputs.count; i++) {
        list_push(&cut->model->context, &cut->pending, cut->boundary->outputs.items[i]);
    }
    for (const Tensor *tensor; (tensor = list_pop(&cut->pending));) {
        if (cut->roles[tensor->object.id] != ROLE_OUTSIDE) {
            continue;
        }
        cut->roles[tensor->object.id] = ROLE_INSIDE;
        if (tensor->producer && cut->roles[tensor->producer->object.id] == ROLE_OUTSIDE) {
            cut->roles[tensor->producer->object.id] = ROLE_INSIDE;
            node_collect_reads(tensor->producer, &cut->pending);
        }
    }
}

static void find_reached_inputs(Cut *cut, const Graph *graph, Text *missing)
{
    for (size_t i = 0; i < graph->inputs.count; i++) {
        Tensor *input = graph_input(graph, i);
        if (cut->roles[input->object.id] != ROLE_INSIDE || input->is_initializer) {
            continue;
        }
        if (cut->boundary->open) {
            add_input(cut, input);
        } else {
            text_format(missing, "%s'%s'", missing->size > 0 ? ", " : "", input->name);
        }
    }
}

static Status close_boundary(Cut *cut)
{
    Model *model = cut->model;
    Text missing = {.context = &model->context};
    find_reached_inputs(cut, model->graph, &missing);
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        if (graph != model->graph) {
            find_reached_inputs(cut, graph, &missing);
        }
    }
    Status status = model->context.failure;
    if (status == ONNXSURG_OK && missing.size > 0) {
        status =
            FAIL(ONNXSURG_ERROR_GRAPH,
                 "the part also depends on %s; add that, or a tensor made from it, to the inputs",
                 text_string(&missing));
    }
    text_free(&missing);
    return status;
}

static Status check_ends(const Cut *cut, const List *tensors)
{
    for (size_t i = 0; i < tensors->count; i++) {
        const Tensor *tensor = tensors->items[i];
        if (graph_function(tensor->graph)) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "'%s' lies in a function; inline the functions first", tensor->name);
        }
        for (const Graph *graph = tensor->graph; graph->owner; graph = graph_parent(graph)) {
            if (cut->roles[graph->owner->object.id] == ROLE_INSIDE) {
                return FAIL(ONNXSURG_ERROR_GRAPH,
                            "'%s' lies in a subgraph of '%s', which the part holds whole; choose "
                            "inputs and outputs on one side of it",
                            tensor->name, node_label(graph->owner));
            }
        }
    }
    return ONNXSURG_OK;
}

/* A port of the original keeps its doc string and denotations. */
static void keep_notes(Cut *cut, Port *port, const Tensor *original)
{
    const Declaration *old = original->input ? &original->input->declaration : NULL;
    for (const Use *use = original->first_use; !old && use && original->output_count > 0;
         use = use->next) {
        old = use->node ? NULL : &use_port(use)->declaration;
    }
    old = old ? old : original->value_info;
    if (port && old) {
        Declaration copy = clone_declaration(&cut->cloner, cut->model, *old);
        port->declaration.notes = copy.notes;
        port->declaration.denoted = copy.denoted;
    }
}

static const DeclaredType *port_type(Model *part, const Tensor *tensor)
{
    const DeclaredType *declared = declared_copy(part, tensor_declared_type(tensor));
    return tensor->input && !tensor->graph->owner
               ? declared
               : declared_from_value(part, &tensor->value, declared);
}

static Status copy_input(Cut *cut, const Tensor *original)
{
    Model *part = cut->cloner.model;
    Tensor *copy = tensor_new(part->graph, model_import_name(part, original->name));
    const DeclaredType *type = port_type(part, original);
    TRY(part->context.failure);
    TRY(cloner_bind(&cut->cloner, original, copy));
    keep_notes(cut, graph_add_input(part->graph, copy, type), original);
    return part->context.failure;
}

/* Weights keep their order, and one that could be overridden still can. */
static void copy_weights(Cut *cut, const Graph *graph)
{
    Model *part = cut->cloner.model;
    for (const Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (tensor->is_initializer && cut->roles[tensor->object.id] == ROLE_INSIDE) {
            Tensor *copy = clone_tensor(&cut->cloner, tensor, part->graph);
            if (copy && tensor->input) {
                graph_add_input(part->graph, copy,
                                declared_copy(part, tensor->input->declaration.type));
            }
        }
    }
}

/* A node may be needed for one output while another is fed from outside. */
static Status copy_node(Cut *cut, const Node *original)
{
    Model *part = cut->cloner.model;
    List *fed = &cut->pending;
    fed->count = 0;
    for (size_t i = 0; i < original->output_count; i++) {
        const Tensor *output = original->outputs[i];
        list_push(&cut->model->context, fed, output ? cloner_lookup(&cut->cloner, output) : NULL);
    }
    TRY(cut->model->context.failure);
    const Node *copy = clone_node(&cut->cloner, original, part->graph, NULL);
    for (size_t i = 0; copy && i < original->output_count; i++) {
        if (fed->items[i]) {
            TRY(tensor_rename(copy->outputs[i],
                              model_fresh_tensor_name(part, copy->outputs[i]->name)));
            TRY(cloner_bind(&cut->cloner, original->outputs[i], fed->items[i]));
        }
    }
    return part->context.failure;
}

static Status copy_output(Cut *cut, const Tensor *original)
{
    Model *part = cut->cloner.model;
    Tensor *copy = cloner_lookup(&cut->cloner, original);
    if (!copy) {
        return FAIL(ONNXSURG_ERROR_GRAPH, "nothing makes '%s'", original->name);
    }
    if (copy->output_count == 0) {
        keep_notes(cut, graph_add_output(part->graph, copy, port_type(part, original)), original);
    }
    return part->context.failure;
}

static bool is_untyped(const Port *port)
{
    const DeclaredType *type = port->declaration.type;
    return !type || (type->kind == TYPE_TENSOR && type->dtype == ONNXSURG_UNDEFINED);
}

/* Past an unknown op the file's declarations are all there is. Their sizes may be stale. */
static Status type_from_declarations(Cut *cut, Port *port, const Tensor *original)
{
    if (!is_untyped(port)) {
        return ONNXSURG_OK;
    }
    TRY(analysis_describe(cut->model));
    const Value *value = &original->value;
    if (value->kind == TYPE_TENSOR && value->dtype != ONNXSURG_UNDEFINED) {
        const DeclaredDim unknown[LIMIT_RANK] = {{0}};
        port_set_type(port,
                      declared_tensor(cut->cloner.model, value->dtype, value_rank(value), unknown));
    }
    return cut->cloner.model->context.failure;
}

static Status type_ports(Cut *cut)
{
    for (size_t i = 0; i < cut->inputs.count; i++) {
        const Tensor *original = cut->inputs.items[i];
        Port *port = graph_input_port(cut->cloner.model->graph, i);
        TRY(type_from_declarations(cut, port, original));
        if (is_untyped(port)) {
            return FAIL(ONNXSURG_ERROR_UNSUPPORTED,
                        "the type of '%s' is not known, so it cannot be an input; declare it or "
                        "cut elsewhere",
                        original->name);
        }
    }
    for (size_t i = 0; i < cut->boundary->outputs.count; i++) {
        const Tensor *original = cut->boundary->outputs.items[i];
        const Use *last = cloner_lookup(&cut->cloner, original)->last_use;
        TRY(type_from_declarations(cut, use_port(last), original));
    }
    return analysis_update(cut->model);
}

static Status tidy(Cut *cut, Model *part)
{
    /* Unparsed fields, such as training info, speak of the whole model. */
    if (part->notes) {
        Notes notes = *part->notes;
        notes.unparsed = (Bytes){0};
        TRY(notes_copy(part, &notes, &part->notes));
    }
    TRY(model_run_pass(part, &pass_unused_functions, NULL));
    TRY(model_run_pass(part, &pass_unique_names, NULL));
    TRY(quantization_annotations_copy(&cut->cloner, cut->model->graph, part->graph));
    return annotate(part, ANNOTATE_ALL);
}

static Status fill_part(Cut *cut)
{
    const Model *model = cut->model;
    Model *part = cut->cloner.model;
    Name name = model->graph->name[0] ? model_import_name(part, model->graph->name)
                                      : model_name(part, "part");
    part->graph->name = name ? name : part->graph->name;
    for (size_t i = 0; i < cut->inputs.count; i++) {
        TRY(copy_input(cut, cut->inputs.items[i]));
    }
    for (Graph *graph = NULL; (graph = model_next_graph(model, graph));) {
        copy_weights(cut, graph);
    }
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        if (cut->roles[node->object.id] == ROLE_INSIDE) {
            TRY(copy_node(cut, node));
        }
    }
    for (size_t i = 0; i < cut->boundary->outputs.count; i++) {
        TRY(copy_output(cut, cut->boundary->outputs.items[i]));
    }
    TRY(type_ports(cut));
    return tidy(cut, part);
}

static Status cut_out(Cut *cut, Model **result)
{
    mark_inside(cut);
    TRY(check_ends(cut, &cut->boundary->inputs));
    TRY(check_ends(cut, &cut->boundary->outputs));
    TRY(close_boundary(cut));
    Model *part = NULL;
    TRY(model_clone_without_graph(cut->model, &part));
    cloner_init(&cut->cloner, part);
    Status status = context_finish(&part->context, fill_part(cut));
    cloner_free(&cut->cloner);
    if (status == ONNXSURG_OK) {
        *result = part;
    } else {
        model_free(part);
    }
    return status;
}

Status model_copy_part(Model *model, const Boundary *boundary, Model **part)
{
    Context *context = &model->context;
    Cut cut = {model, boundary, memory_new(context, model->objects.count, sizeof *cut.roles)};
    Status status = context->failure ? context->failure : cut_out(&cut, part);
    memory_free(context, cut.roles);
    list_free(context, &cut.inputs);
    list_free(context, &cut.pending);
    return status;
}

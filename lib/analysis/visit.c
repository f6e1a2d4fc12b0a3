/* Inferring one node, and all nodes of one graph. */
#include "analysis/state.h"

enum {
    NODES_PER_PROGRESS = 4096
};

void add_remark(Visit *visit, RemarkKind kind, const char *message)
{
    /* The first is the cause of any others, but a contradiction outranks a forced size. */
    bool outranks = visit->remark.kind == REMARK_FORCED_SIZE && kind != REMARK_FORCED_SIZE;
    if (!visit->remark.message || outranks) {
        const char *copy =
            message ? arena_string(&visit->analysis->values, message, strlen(message)) : NULL;
        visit->remark = (Remark){kind, copy ? copy : ""};
    }
}

static const Expr *host_symbol(Inference *call, size_t output, int axis, const Symbol *symbol)
{
    Visit *visit = visit_of(call);
    Symbol own = *symbol;
    own.origin = visit->node;
    return symbol_at(visit->analysis, &visit->node->object, output, axis, &own);
}

static void host_contradiction(Inference *call, const char *message)
{
    add_remark(visit_of(call), REMARK_SHAPES, message);
}

static void host_subgraph(Inference *call, Graph *graph, const Value *inputs, size_t input_count)
{
    Visit *visit = visit_of(call);

    /* A graph that a caller passes in belongs to the caller, and is inferred there. */
    if (graph->owner == visit->node) {
        visit->subgraphs_inferred = true;
        forget_bindings(visit->analysis, graph);
        visit_graph(visit->analysis, graph, inputs, input_count);
    }
}

static const InferenceHost host = {
    .symbol = host_symbol,
    .unify = unify_sizes,
    .require_positive = require_positive,
    .broadcast = broadcast_size,
    .contradiction = host_contradiction,
    .subgraph = host_subgraph,
    .visible = size_is_visible,
};

static bool start_call(Visit *visit, Inference *call)
{
    Analysis *analysis = visit->analysis;
    const Node *node = visit->node;
    const Value **inputs = arena_new(&analysis->scratch, node->input_count, sizeof *inputs);
    *call = (Inference){
        .node = node,
        .op = analysis_op(node),
        .context = analysis->context,
        .sym = analysis->sym,
        .scratch = &analysis->scratch,
        .inputs = inputs,
        .input_count = node->input_count,
        .outputs = arena_new(&analysis->scratch, node->output_count, sizeof(Value)),
        .output_count = node->output_count,
        .nonempty = assumptions_in_force(analysis).nonempty,
        .host = &host,
        .host_state = visit,
        .made = analysis->spare_list,
    };
    analysis->spare_list = (List){0};
    call->schema = call->op ? nearest_schema(node) : node_schema(node);
    call->version = call->schema ? call->schema->since_version : 0;
    for (size_t i = 0; inputs && i < node->input_count; i++) {
        const Tensor *input = node_input(node, i);
        inputs[i] = input && !input->value.omitted ? &input->value : NULL;
    }
    return inputs && call->outputs;
}

/* Returns whether anything knew what the op does. */
static bool run_rule(Inference *call)
{
    Visit *visit = visit_of(call);
    if (call->schema) {
        if (!has_required_operands(call)) {
            return true;
        }
        infer_types(call);
    }
    if (node_has_references(call->node)) {
        const Node *resolved = resolve_references(visit->analysis, call->node);
        if (!resolved) {
            return true;
        }
        call->node = resolved;
    }
    const CustomOp *custom = find_custom_rule(visit->analysis, visit->node);
    const Function *callee = call->op ? NULL : node_callee(visit->node);
    if (custom) {
        custom->infer(custom->user, call);
    } else if (callee) {
        infer_call(call, callee);
    } else if (call->op && call->op->infer) {
        call->op->infer(call);
        note_empty_sizes(call);
    }
    if (!callee) {
        infer_contents(call);
    }
    return custom || callee || call->op;
}

/* The file's word is taken only for what an unknown op hides, and only where that is granted. */
static void take_declarations(Inference *call, bool understood)
{
    Analysis *analysis = visit_of(call)->analysis;
    bool hidden = !understood;
    for (size_t i = 0; i < call->input_count; i++) {
        hidden = hidden || (call->inputs[i] && call->inputs[i]->past_unknown_op &&
                            !call->inputs[i]->has_shape);
    }
    for (size_t i = 0; i < call->output_count; i++) {
        const Tensor *tensor = node_output(call->node, i);
        Value *value = &call->outputs[i];
        hidden = hidden || value->past_unknown_op;
        if (!hidden || !tensor || value->has_shape || value->inner) {
            continue;
        }
        analysis->met_unknown_op = true;
        Value declared = {.from_data = true};
        if (assumptions_in_force(analysis).declared_types) {
            declared = declared_value(analysis, tensor);
        } else if (tensor->inherits_type) {
            declared = declared_value_without_names(analysis, tensor);
        }
        if (value->kind == TYPE_UNKNOWN || value->kind == declared.kind) {
            declared.dtype = value->dtype ? value->dtype : declared.dtype;
            *value = declared;
        }
        value->from_data = true;
        value->past_unknown_op = true;
    }
}

static bool has_data_dependent_size(const Value *value)
{
    for (int i = 0; i < value_rank(value); i++) {
        if (expr_find_symbol(value->dims[i], SYMBOL_DATA_DEPENDENT)) {
            return true;
        }
    }
    return false;
}

static bool reads_data(const Inference *call)
{
    if (call->op && (call->op->traits & OP_READS_SHAPE)) {
        return has_data_dependent_size(infer_input(call, 0));
    }
    for (size_t i = 0; i < call->input_count; i++) {
        if (call->inputs[i] && call->inputs[i]->from_data) {
            return true;
        }
    }
    return op_is_random(call->op, call->node);
}

/* Elements that are all known say for themselves what they depend on. */
static bool comes_from_data(const Value *value, bool inputs_do)
{
    size_t count = 0;
    if (value->data) {
        return false;
    }
    if (!value->elements || !value_static_shape(value, NULL, &count)) {
        return inputs_do || value->from_data;
    }
    for (size_t i = 0; i < count; i++) {
        const Expr *element = value->elements[i].value;
        if (element ? expr_find_symbol(element, SYMBOL_DATA_DEPENDENT) != NULL : inputs_do) {
            return true;
        }
    }
    return false;
}

/* True when an operand that may give sizes, such as Reshape's target or TopK's K, is data. */
static bool takes_sizes_from_data(const Inference *call)
{
    const Node *node = call->node;
    if (!call->op || (call->op->traits & OP_ELEMENTWISE) || node->has_subgraphs) {
        return false;
    }
    bool takes_reals = op_has(call->op, OP_STEPS);
    for (size_t i = op_has(call->op, OP_GENERATES) ? 0 : 1; i < call->input_count; i++) {
        const Value *input = call->inputs[i];
        if (input && input->from_data && value_rank(input) <= 1 &&
            (takes_reals || dtype_is_integer(input->dtype))) {
            return true;
        }
    }
    return false;
}

/* Within a graph that is visited whole, the readers' turn comes anyway. */
static void store_and_pass_on(Analysis *analysis, Tensor *tensor, const Value *value)
{
    bool is_selective = analysis->whole_run
                            ? analysis->repeats && tensor->graph == analysis->model->graph
                            : analysis->graph_depth == 1;
    if (store_value(analysis, tensor, value) && is_selective) {
        queue_readers(analysis, tensor);
    }
}

static void store_outputs(Inference *call)
{
    Analysis *analysis = visit_of(call)->analysis;
    Node *node = visit_of(call)->node;
    bool from_data = reads_data(call);
    Symbol unknown = {.kind = SYMBOL_OPAQUE, .min = 0, .max = INT64_MAX, .origin = node};
    if (from_data && takes_sizes_from_data(call)) {
        unknown.kind = SYMBOL_DATA_DEPENDENT;
    }
    for (size_t i = 0; i < call->output_count; i++) {
        Value *value = &call->outputs[i];
        if (!node->outputs[i]) {
            continue;
        }
        settle_sizes(analysis, node->graph, &node->object, i, &unknown, value);
        value->from_data = comes_from_data(value, from_data);
        store_and_pass_on(analysis, node->outputs[i], value);
    }
}

static void keep_remark(const Visit *visit)
{
    Analysis *analysis = visit->analysis;
    Frame *frame = analysis->frame;
    const Node *node = visit->node;
    if (!frame) {
        Remark *copy = NULL;
        if (visit->remark.message) {
            copy = arena_copy(&analysis->values, &visit->remark, 1, sizeof *copy);
        }
        map_put(analysis->context, &analysis->remarks, node->object.id, copy);
    } else if (visit->remark.message && !frame->remark.message && node->graph->function) {
        frame->remark.kind = visit->remark.kind;
        frame->remark.message =
            arena_format(&analysis->values, "in function %s, at '%s' (%s): %s", frame->callee->name,
                         node_label(node), node->op, visit->remark.message);
    }
}

void visit_node(Analysis *analysis, Node *node, uint64_t byte_limit)
{
    ArenaMark mark = arena_mark(&analysis->scratch);
    Visit visit = {.analysis = analysis, .node = node, .well_typed = true};
    visit.byte_limit = byte_limit;
    Inference call;
    analysis->graph_depth++;
    if (start_call(&visit, &call)) {
        bool understood = run_rule(&call);
        if (node->has_subgraphs && !visit.subgraphs_inferred) {
            for (Graph *graph = NULL; (graph = node_next_subgraph(node, graph));) {
                host_subgraph(&call, graph, NULL, 0);
            }
        }
        take_declarations(&call, understood);
        store_outputs(&call);
        keep_remark(&visit);
    }
    analysis->graph_depth--;
    for (Data *data; (data = list_pop(&call.made));) {
        data_release(data);
    }
    if (analysis->spare_list.items) {
        list_free(analysis->context, &analysis->spare_list);
    }
    analysis->spare_list = call.made;
    arena_rewind(&analysis->scratch, mark);
    if (!analysis->frame) {
        node->stale = false;
        arena_rewind(&analysis->call_values, (ArenaMark){0});
    }
}

static void visit_source(Analysis *analysis, Tensor *tensor, const Value *given)
{
    ArenaMark mark = arena_mark(&analysis->scratch);
    Value value = given ? *given : source_value(analysis, tensor);
    if (given && given->kind == TYPE_UNKNOWN) {
        const DeclaredType *declared = tensor_declared_type(tensor);
        if (declared && declared->kind == TYPE_TENSOR && dtype_is_known(declared->dtype)) {
            value.kind = TYPE_TENSOR;
            value.dtype = declared->dtype;
        }
    }
    Symbol unknown = {.kind = SYMBOL_OPAQUE, .max = INT64_MAX, .origin = tensor->graph->owner};
    settle_sizes(analysis, tensor->graph, &tensor->object, 0, &unknown, &value);
    store_and_pass_on(analysis, tensor, &value);
    arena_rewind(&analysis->scratch, mark);
}

/* Half of an export may be Constant nodes, which say no more than an initializer does. */
static bool visit_plain_constant(Analysis *analysis, Node *node)
{
    const Data *data = node->attribute_count == 1 && node->input_count == 0 &&
                               node->output_count == 1 && node_is(node, "Constant")
                           ? node_data(node, "value")
                           : NULL;
    if (!data || !node->outputs[0] || !node_schema(node) || analysis->frame ||
        analysis->custom_ops.count > 0) {
        return false;
    }
    ArenaMark mark = arena_mark(&analysis->scratch);
    Value value = constant_value(analysis, data);
    store_and_pass_on(analysis, node->outputs[0], &value);
    arena_rewind(&analysis->scratch, mark);
    map_put(analysis->context, &analysis->remarks, node->object.id, NULL);
    node->stale = false;
    return true;
}

void visit_graph(Analysis *analysis, Graph *graph, const Value *inputs, size_t input_count)
{
    analysis->graph_depth++;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        visit_source(analysis, graph_input(graph, i), i < input_count ? &inputs[i] : NULL);
    }
    for (Tensor *tensor = graph->first_tensor; tensor; tensor = tensor->next) {
        if (!tensor->producer && !tensor->input) {
            visit_source(analysis, tensor, NULL);
        }
    }
    size_t done = 0;
    for (Node *node = graph->first_node; node; node = node->next) {
        if (++done % NODES_PER_PROGRESS == 0) {
            context_progress(analysis->context, "inference", done, graph->node_count);
        }
        if (analysis->context->failure != ONNXSURG_OK ||
            (analysis->learnt_positive && analysis->may_start_over)) {
            break;
        }
        uint32_t knowledge = analysis->rebindings + sym_epoch(analysis->sym);
        if (!analysis->repeats || graph != analysis->model->graph || node->stale ||
            node->has_subgraphs || node->knowledge != knowledge) {
            node->knowledge = knowledge;
            if (!visit_plain_constant(analysis, node)) {
                visit_node(analysis, node, 0);
            }
        }
    }
    analysis->call_steps += analysis->frame ? done + 1 : 0;
    analysis->graph_depth--;
}

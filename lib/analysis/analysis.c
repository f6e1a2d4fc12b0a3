/* The state that analysis keeps with a model, and what a caller may tell it. */
#include "analysis/state.h"

static void free_analysis(Analysis *analysis)
{
    Context *context = analysis->context;
    sym_free(analysis->sym);
    arena_free(&analysis->values);
    arena_free(&analysis->call_values);
    arena_free(&analysis->scratch);
    list_free(context, &analysis->empty_names);
    array_free(context, &analysis->custom_ops);
    map_free(context, &analysis->ops);
    map_free(context, &analysis->symbols);
    map_free(context, &analysis->broadcasts);
    forget_input_sizes(analysis);
    array_free(context, &analysis->bindings);
    map_free(context, &analysis->remarks);
    list_free(context, &analysis->queue);
    list_free(context, &analysis->spare_list);
    memory_free(context, analysis);
}

Analysis *analysis_of(Model *model)
{
    if (model->analysis) {
        return model->analysis;
    }
    Context *context = &model->context;
    Analysis *analysis = memory_new(context, 1, sizeof *analysis);
    Sym *sym = analysis ? sym_new(context) : NULL;
    if (!sym) {
        memory_free(context, analysis);
        return NULL;
    }
    *analysis = (Analysis){.model = model, .context = context, .sym = sym};
    arena_init(&analysis->values, context);
    arena_init(&analysis->call_values, context);
    arena_init(&analysis->scratch, context);
    model->analysis = analysis;
    model->free_analysis = free_analysis;
    return analysis;
}

Sym *analysis_sym(const Model *model)
{
    return model->analysis ? model->analysis->sym : NULL;
}

Assumptions analysis_assumptions(const Model *model)
{
    return model->analysis ? model->analysis->assumptions : (Assumptions){0};
}

Assumptions assumptions_in_force(const Analysis *analysis)
{
    Assumptions in_force = analysis->assumptions;
    if (analysis->describing) {
        in_force.nonempty = true;
        in_force.equal_names = true;
        in_force.declared_types = true;
    }
    in_force.equal_names = in_force.equal_names && !in_force.distinct_names;
    return in_force;
}

Status analysis_assume(Model *model, const Assumptions *assumptions)
{
    Analysis *analysis = analysis_of(model);
    if (!analysis) {
        return context_out_of_memory(&model->context);
    }
    if (memcmp(&analysis->assumptions, assumptions, sizeof *assumptions) != 0) {
        analysis->assumptions = *assumptions;
        model_invalidate(model);
    }
    return ONNXSURG_OK;
}

Status analysis_may_be_empty(Model *model, const char *dim_name)
{
    Analysis *analysis = analysis_of(model);
    Name name = model_name(model, dim_name);
    if (!analysis || !name || !list_push(&model->context, &analysis->empty_names, (void *)name)) {
        return context_out_of_memory(&model->context);
    }
    model_invalidate(model);
    return ONNXSURG_OK;
}

Status analysis_register(Model *model, const CustomOp *op)
{
    Analysis *analysis = analysis_of(model);
    CustomOp own = *op;
    own.domain = model_name(model, op->domain);
    own.name = op->name ? model_name(model, op->name) : NULL;
    TRY(model->context.failure);
    if (!array_append(&model->context, &analysis->custom_ops, &own, sizeof own)) {
        return context_out_of_memory(&model->context);
    }
    model_invalidate(model);
    return ONNXSURG_OK;
}

Status analysis_inherit(Model *copy, const Model *original)
{
    const Analysis *analysis = original->analysis;
    if (!analysis) {
        return ONNXSURG_OK;
    }
    TRY(analysis_assume(copy, &analysis->assumptions));
    for (size_t i = 0; i < analysis->empty_names.count; i++) {
        TRY(analysis_may_be_empty(copy, analysis->empty_names.items[i]));
    }
    const CustomOp *ops = analysis->custom_ops.items;
    for (size_t i = 0; i < analysis->custom_ops.count; i++) {
        TRY(analysis_register(copy, &ops[i]));
    }
    return ONNXSURG_OK;
}

/* A shape rule and a kernel may be registered apart, and a later one replaces an earlier one. */
static const CustomOp *find_registered(const Analysis *analysis, const Node *node, bool as_kernel)
{
    const CustomOp *ops = analysis->custom_ops.items;
    for (size_t i = analysis->custom_ops.count; i-- > 0;) {
        bool serves = as_kernel ? ops[i].evaluate != NULL : ops[i].infer != NULL;
        bool matches = node ? ops[i].name == node->op && domains_equal(ops[i].domain, node->domain)
                            : ops[i].name == NULL;
        if (serves && matches) {
            return &ops[i];
        }
    }
    return NULL;
}

const CustomOp *find_custom_rule(const Analysis *analysis, const Node *node)
{
    return find_registered(analysis, node, false);
}

const CustomOp *find_custom_kernel(const Analysis *analysis, const Node *node)
{
    return find_registered(analysis, node, true);
}

const CustomOp *find_outside_evaluator(const Analysis *analysis)
{
    return find_registered(analysis, NULL, true);
}

const Op *analysis_find_op(const Node *node)
{
    static const Op unknown = {0};
    if (node_callee(node) && !node_schema(node)) {
        return NULL;
    }
    Analysis *analysis = node->knows_row ? NULL : analysis_of(node_model(node));
    if (analysis) {
        uint64_t key = (uint64_t)name_id(node->domain) << 32 | name_id(node->op);
        const Op *op = map_get(&analysis->ops, key);
        if (!op) {
            op = op_find(node->domain, node->op);
            map_put(analysis->context, &analysis->ops, key, (void *)(op ? op : &unknown));
        }
        Node *cache = (Node *)node;
        cache->row = op == &unknown ? NULL : op;
        cache->knows_row = true;
    }
    return node->knows_row ? node->row : NULL;
}

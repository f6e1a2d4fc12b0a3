/* The life of an edit, and what it has been asked to change. */
#include "rewrite/state.h"

void edit_init(Edit *edit, Rewriter *rewriter)
{
    Context *context = &rewriter->model->context;
    *edit = (Edit){.rewriter = rewriter, .model = rewriter->model, .context = context};
    edit->explains = true;
    arena_init(&edit->scratch, context);

    /* Marking after one allocation keeps the first block from edit to edit. */
    (void)arena_new(&edit->scratch, 1, 1);
    edit->scratch_start = arena_mark(&edit->scratch);
    text_init(&edit->message, context);
    text_init(&edit->refusal, context);
    text_init(&edit->name, context);
}

void edit_free(Edit *edit)
{
    arena_free(&edit->scratch);
    array_free(edit->context, &edit->emitted);
    list_free(edit->context, &edit->constants);
    array_free(edit->context, &edit->replacements);
    array_free(edit->context, &edit->rewirings);
    text_free(&edit->message);
    text_free(&edit->refusal);
    text_free(&edit->name);
}

Model *edit_model(const Edit *edit)
{
    return edit->model;
}

int64_t edit_opset(const Edit *edit)
{
    return graph_opset(edit->anchor->graph, "");
}

int64_t edit_goal_opset(const Edit *edit)
{
    int64_t goal = edit->rewriter->options.goal_opset;
    return goal > 0 ? goal : edit_opset(edit);
}

const void *edit_settings(const Edit *edit)
{
    return edit->rewriter->options.settings;
}

const void *edit_data(const Edit *edit)
{
    return edit->rewriter->current->data;
}

bool edit_axis_map(Edit *edit, const Node *node, AxisMap *map)
{
    return op_axis_map(analysis_op(node), node, &edit->scratch, map);
}

void *edit_scratch(Edit *edit, size_t count, size_t size)
{
    void *memory = arena_new(&edit->scratch, count, size);
    edit_require(edit, memory != NULL);
    return memory;
}

bool edit_failed(const Edit *edit)
{
    return edit->failed || edit->context->failure != ONNXSURG_OK;
}

void edit_refuse(Edit *edit, const char *format, ...)
{
    if (!edit->failed && edit->explains) {
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&edit->refusal, format, arguments);
        va_end(arguments);
    }
    edit->failed = true;
}

void edit_describe(Edit *edit, const char *format, ...)
{
    if (edit->rewriter->options.report) {
        va_list arguments;
        va_start(arguments, format);
        text_clear(&edit->message);
        text_vformat(&edit->message, format, arguments);
        va_end(arguments);
    }
}

void edit_retypes(Edit *edit)
{
    edit->retypes = true;
}

void edit_replace(Edit *edit, Tensor *original, Tensor *replacement)
{
    if (!edit_require(edit, original && replacement) || original == replacement) {
        return;
    }
    array_append(edit->context, &edit->replacements,
                 &(Replacement){.original = original, .replacement = replacement},
                 sizeof(Replacement));
}

void edit_replace_node(Edit *edit, Node *original, Node *node)
{
    edit_inherit(edit, node, original);
    edit_finish(edit, node);
    for (size_t i = 0; i < original->output_count; i++) {
        Tensor *output = original->outputs[i];
        if (output && output->use_count > 0) {
            edit_replace(edit, output, edit_result(edit, node, i));
        }
    }
}

void edit_rewire(Edit *edit, Node *node, size_t index, Tensor *tensor)
{
    if (!edit_require(edit, node && index < node->input_count) ||
        node_input(node, index) == tensor) {
        return;
    }
    array_append(edit->context, &edit->rewirings, &(Rewiring){node, index, tensor},
                 sizeof(Rewiring));
}

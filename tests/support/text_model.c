#include "support/text_model.h"

#include <string.h>

#include "io/file.h"
#include "io/text/text_form.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "support/suite.h"

enum {
    DEFAULT_OPSET = 21,
    SHOWN_ELEMENTS = 64
};

static Model *load_text(const char *text)
{
    Model *model = NULL;
    ASSERT_OK(model_load_memory(text, strlen(text), NULL, &model));
    return model;
}

static Model *load_with_header(int opset, const char *more_imports, const char *body)
{
    Context context;
    Text text;
    context_init(&context, NULL);
    text_init(&text, &context);
    text_format(&text, "<ir_version: 10, opset_import: [\"\": %d%s]> %s", opset, more_imports,
                body);
    Model *model = load_text(text_string(&text));
    text_free(&text);
    return model;
}

Model *text_model(const char *text)
{
    bool has_header = text[strspn(text, " \n")] == '<';
    return has_header ? load_text(text) : load_with_header(DEFAULT_OPSET, "", text);
}

Model *text_model_at(int opset, const char *text)
{
    return load_with_header(opset, ", \"ai.onnx.ml\": 3, \"com.microsoft\": 1, \"local\": 1", text);
}

Tensor *tensor_named(const Model *model, const char *name)
{
    Tensor *tensor = model_find_tensor(model, name);
    ck_assert_msg(tensor != NULL, "no tensor is named %s", name);
    return tensor;
}

Node *producer_of(const Model *model, const char *name)
{
    Node *node = tensor_named(model, name)->producer;
    ck_assert_msg(node != NULL, "no node makes %s", name);
    return node;
}

static const char *keep(Model *model, Text *text)
{
    const char *kept = arena_string(&model->arena, text_string(text), text->size);
    ck_assert(kept != NULL && !text->failed);
    text_free(text);
    return kept;
}

const char *model_ops(Model *model)
{
    Text text;
    text_init(&text, &model->context);
    for (Node *node = model->graph->first_node; node; node = walk_next(node, model->graph)) {
        text_format(&text, "%s%s", text.size > 0 ? " " : "", node->op);
    }
    return keep(model, &text);
}

const char *model_text(Model *model)
{
    Text text;
    text_init(&text, &model->context);
    display_model(model, SHOWN_ELEMENTS, NULL, &text);
    return keep(model, &text);
}

const char *value_text(Model *model, const char *name)
{
    Text text;
    text_init(&text, &model->context);
    value_print(&tensor_named(model, name)->value, &text);
    return keep(model, &text);
}

#include "passes/surgery/fragment.h"

#include "analysis/analysis.h"
#include "base/real_text.h"
#include "io/text/text_form.h"
#include "ir/clone.h"
#include "ir/graph.h"
#include "ir/model.h"
#include "passes/opset/convert.h"

enum {
    OLDEST_OPSET = 11
};

Status fragment_prepare(Model *model)
{
    if (opsets_version(&model->opsets, "") < OLDEST_OPSET) {
        TRY(convert_model(model, OLDEST_OPSET, 0, NULL));
    }
    return analysis_describe(model);
}

void fragment_start(Text *text, Context *context, const char *other_imports)
{
    text_init(text, context);
    text_format(text, "<ir_version: 7, opset_import: [\"\" : 13%s]>\n", other_imports);
}

void fragment_add_floats(Text *text, const char *name, const char *shape, const double *values,
                         size_t count)
{
    text_format(text, "%s = Constant<value = float%s {", name, shape);
    for (size_t i = 0; i < count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add_real(text, (float)values[i], true);
    }
    text_add(text, "}>()\n");
}

static Status read_fragment(Model *part, const Text *text, int64_t opset)
{
    DataFiles files;
    data_files_init(&files, part, NULL, NULL);
    Status status = parse_model(part, (Bytes){text_string(text), text->size}, "fragment", &files);
    data_files_free(&files);
    return status == ONNXSURG_OK ? convert_model(part, opset, 0, NULL) : status;
}

static Status copy_fragment(Model *model, const Model *part, const Fragment *fragment)
{
    const Opset *imports = part->opsets.items;
    for (size_t i = 0; i < part->opsets.count; i++) {
        if (opsets_version(&model->opsets, imports[i].domain) == 0) {
            TRY(opsets_set(model, &model->opsets, imports[i].domain, imports[i].version));
        }
    }
    Cloner cloner;
    cloner_init(&cloner, model);
    cloner.prefix = fragment->prefix;
    for (size_t i = 0; i < part->graph->inputs.count; i++) {
        context_latch(&model->context,
                      cloner_bind(&cloner, graph_input(part->graph, i), fragment->inputs[i]));
    }
    Status status = clone_contents(&cloner, part->graph, model->graph, fragment->before);
    for (size_t i = 0; i < part->graph->outputs.count; i++) {
        fragment->outputs[i] = cloner_lookup(&cloner, graph_output(part->graph, i));
    }
    cloner_free(&cloner);
    return status;
}

Status fragment_insert(Model *model, Text *text, const Fragment *fragment)
{
    Model *part = model->context.failure ? NULL : model_new(&model->context.allocator);
    Status status = ONNXSURG_ERROR_MEMORY;
    if (part) {
        status = read_fragment(part, text, opsets_version(&model->opsets, ""));
        status = context_finish(&part->context, status);
    }
    if (status == ONNXSURG_OK) {
        status = copy_fragment(model, part, fragment);
    }
    model_free(part);
    text_free(text);
    return status;
}

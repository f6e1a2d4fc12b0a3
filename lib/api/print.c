#include <onnxsurg/print.h>

#include "api/call.h"
#include "passes/inspect/print.h"

enum {
    DEFAULT_MAX_ELEMENTS = 8
};

void onnxsurg_print_options_init(onnxsurg_print_options *options, size_t size)
{
    options_init(options, size);
}

onnxsurg_status onnxsurg_print(onnxsurg_model *model, const onnxsurg_print_options *options,
                               onnxsurg_buffer **text)
{
    onnxsurg_print_options chosen;

    REQUIRE(model);
    REQUIRE(text);
    TRY(options_read(options, &chosen, sizeof chosen));
    if (chosen.format != ONNXSURG_PRINT_TEXT && chosen.format != ONNXSURG_PRINT_DOT) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "%d is not an onnxsurg_print_format", chosen.format);
    }
    PrintOptions inner = {
        .as_dot = chosen.format == ONNXSURG_PRINT_DOT,
        .depth = chosen.depth,
        .element_limit = chosen.max_elements ? chosen.max_elements : DEFAULT_MAX_ELEMENTS,
        .findings = chosen.findings,
    };
    if (chosen.around.id != 0) {
        TRY(resolve_node(model, chosen.around, &inner.around));
    }
    Text printed = {.context = &model->context};
    return finish_text(model, model_print(model, &inner, &printed), &printed, text);
}

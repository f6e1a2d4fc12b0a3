#include <onnxsurg/convert.h>

#include "api/call.h"
#include "passes/opset/convert.h"

void onnxsurg_convert_options_init(onnxsurg_convert_options *options, size_t size)
{
    options_init(options, size);
}

Status onnxsurg_convert(Model *model, const onnxsurg_convert_options *options,
                        onnxsurg_report **report)
{
    onnxsurg_convert_options chosen;
    Report *made = NULL;
    REQUIRE(model);
    TRY(options_read(options, &chosen, sizeof chosen));
    TRY(report_begin(model, report, &made));
    return finish_report(model, convert_model(model, chosen.opset, chosen.ir_version, made), made,
                         report);
}

#include "models.h"
#include "terminal.h"

static ExitStatus infer(const Invocation *call, onnxsurg_model *model, onnxsurg_report **report)
{
    onnxsurg_infer_options options = {
        .size = sizeof options,
        .outputs_only = option_given(call, "--outputs-only"),
    };
    return outcome(onnxsurg_infer(model, &options, report));
}

static ExitStatus run(const Invocation *call)
{
    return run_transform(call, infer);
}

static const Option options[] = {
    {"--outputs-only", OPTION_FLAG, NULL, "write the outputs' types, but no value_info"},
    {0},
};

const Command infer_command = {
    .name = "infer",
    .operands = "IN OUT",
    .summary = "write the type and shape of every tensor into the model",
    .description = "Works out each tensor's type and shape, and writes them into value_info and "
                   "the outputs. A dynamic size becomes an expression over the inputs' dimension "
                   "names, such as (height + 1)//2. The nodes stay as they are.\n"
                   "Shapes or types that contradict each other are reported, and OUT is still "
                   "written.",
    .examples = "onnxsurg infer model.onnx shaped.onnx\n"
                "onnxsurg infer model.onnx shaped.onnx --input-shape images:1,3,640,640\n",
    .options = options,
    .traits = READS_MODEL | WRITES_MODEL | HAS_FINDINGS,
    .run = run,
};

#include "verifier.h"

static const Option options[] = {
    {"--inputs", OPTION_REPEATED, "FILE", "run on these: FILE.npz, or NAME:FILE.npy",
     "--load-inputs --input-data-path"},
    {"--input-shape", OPTION_REPEATED, "SHAPE", "run at this shape, such as x:1,3,224,224",
     "--input-shapes --test-input-shape"},
    {"--seed", OPTION_NUMBER, "N", "make up other inputs"},
    {"--tolerance", OPTION_REAL, "X",
     "how far a float may be off, as a share of its output's largest value (default 0.001; 0.02 "
     "with float16, 0.05 with bfloat16)",
     "--rtol"},
    {"--any-interface", OPTION_FLAG, NULL,
     "let B's inputs and outputs be renamed, retyped, or inner tensors of A"},
    {"--dynamic-batch", OPTION_FLAG, NULL,
     "B is A with a dynamic batch: also run it on batches of 2 and 3"},
    {"--engine", OPTION_TEXT, "NAME", "builtin, onnxruntime or auto (the default)"},
    {"--no-bisect", OPTION_FLAG, NULL, "do not look for the rewrite that changed the results"},
    {0},
};

const Command verify_command = {
    .name = "verify",
    .operands = "A B",
    .summary = "run two models and compare their results",
    .description =
        "Runs both models on the same inputs, at two sizes of each dynamic dimension, "
        "and shows the error of each output and the first tensor that differs. It exits "
        "with 1 when they differ, or when an output is all NaN.\n"
        "Models in half precision run in the built-in evaluator, which rounds as a GPU "
        "does. Others run in onnxruntime if the Python package is installed, and then, if "
        "simplifying A is what changes the results, it names the rewrite. An A that breaks "
        "the standard has no results: then `fix --verify` only checks that OUT runs.",
    .examples = "onnxsurg verify model.onnx slim.onnx\n"
                "onnxsurg verify model.onnx slim.onnx --input-shape images:1,3,640,640\n"
                "onnxsurg verify model.onnx half.onnx --inputs sample.npz --tolerance 0.02\n",
    .options = options,
    .traits = PRINTS_JSON,
    .run = verify_files,
};

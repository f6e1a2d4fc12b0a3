/* The element types that TensorRT refuses for some ops. Up to 8.6, int64 is int32 there. */
#include "target/conditions.h"
#include "target/standard/signatures.h"
#include "target/tables.h"
#include "target/tensorrt/parser.h"
#include "target/tensorrt/support.h"

#define ACTIVATIONS                                                                                \
    "Relu LeakyRelu Elu Selu Sigmoid HardSigmoid Softplus Softsign Tanh ThresholdedRelu"
#define THROUGH_FLOAT "Cast to float and back, which is exact up to 2^24."
#define THROUGH_INT32 "Cast to int32 and back."

static bool makes_inner_uint8(Site *site, const Condition *condition)
{
    (void)condition;
    for (size_t i = 0; i < site->node->output_count; i++) {
        Tensor *output = site->node->outputs[i];
        if (parser_has_uint8(site->survey->parser, output) && !tensor_is_interface(output)) {
            site->tensor = output;
            return site_blame(site, "%s is uint8", output->name);
        }
    }
    return false;
}

static bool is_uint8(Site *site, const Condition *condition, Tensor *input)
{
    (void)condition;
    return parser_has_uint8(site->survey->parser, input) &&
           site_blame(site, "%s is uint8", input->name);
}

static bool reads_uint8(Site *site, const Condition *condition)
{
    return site_any_input(site, condition, is_uint8);
}

static DType cast_type(const Site *site)
{
    int64_t to = node_int(site->node, "to", 0);
    return to > 0 && to < DTYPE_COUNT ? (DType)to : ONNXSURG_UNDEFINED;
}

static bool casts_to(Site *site, const Condition *condition)
{
    return cast_type(site) != ONNXSURG_UNDEFINED &&
           dtype_in_mask(condition->types, cast_type(site)) &&
           site_blame(site, "it casts to %s", dtype_name(cast_type(site)));
}

static bool casts_to_unsupported(Site *site, const Condition *condition)
{
    (void)condition;
    return !tensorrt_has_type(site->target->release, cast_type(site)) &&
           casts_to(site, &(Condition){.types = UINT64_MAX});
}

static bool scale_type_differs(Site *site, const Condition *condition)
{
    (void)condition;
    const Tensor *input = node_input(site->node, 0);
    return input && input->value.dtype != ONNXSURG_UNDEFINED &&
           dtype_is_known(input->value.dtype) &&
           type_is_not(site,
                       &(Condition){.subject = "scale", .types = DTYPE_BIT(input->value.dtype)});
}

static const Requirement ROWS[] = {
    {
        .name = "double-mixed-with-float",
        .outcome = OUTCOME_RISKY,
        .when = {{otherwise_valid}, {types_differ}},
        .demand = "reads the double input of {op} as float, but other tools refuse the mix",
        .advice = "Store the constant as float.",
        .repairs = "correct_stale_cast unify_types",
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "uint8-inside",
        .since = RELEASE(8, 6),
        .when = {{makes_inner_uint8}},
        .demand = "has uint8 only for inputs and outputs",
        .advice = "Cast uint8 inputs at once, and cast to uint8 only into an output.",
        .repairs = "widen_narrow_integers",
        .messages = {"UINT8 types for intermediate tensors"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "uint8-operand",
        .ops = "Clip Concat DepthToSpace DequantizeLinear Einsum Expand EyeLike Gather "
               "GatherElements GatherND GridSample Mod OneHot Pad Resize ReverseSequence "
               "ScatterElements ScatterND Slice SpaceToDepth Split Tile TopK ArgMax ArgMin "
               "Trilu Upsample",
        .since = RELEASE(8, 5),
        .when = {{reads_uint8}},
        .demand = "has no {op} for uint8",
        .advice = "Cast to float first.",
        .repairs = "widen_narrow_integers",
        .messages = {"input type of UINT8"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "where-uint8",
        .ops = "Where",
        .since = RELEASE(8, 5),
        .when = {{reads_uint8, "X"}},
        .demand = "has no {op} for uint8",
        .advice = "Cast to float first.",
        .repairs = "widen_narrow_integers",
        .messages = {"input type of UINT8"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "cast-type",
        .ops = "Cast",
        .when = {{casts_to_unsupported}},
        .demand = "cannot cast to this type",
        .advice = "Use the nearest wider type that TensorRT has.",
        .repairs = "widen_narrow_integers",
        .messages = {"Unsupported data type for the Cast"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "cast-from-uint8",
        .ops = "Cast",
        .since = RELEASE(8, 5),
        .until = RELEASE(8, 5),
        .when = {{reads_uint8}, {casts_to, .types = ~(TYPES_FLOAT_DOUBLE | TYPES_HALF)}},
        .demand = "casts uint8 only to a float type",
        .advice = "Cast through float.",
        .repairs = "cast_through_float",
        .messages = {"newType == DataType::kFLOAT"},
    },
    {
        .name = "cast-to-uint8",
        .ops = "Cast",
        .since = RELEASE(8, 5),
        .until = RELEASE(8, 5),
        .when = {{casts_to, .types = DTYPE_BIT(ONNXSURG_UINT8)},
                 {type_is_not, .types = TYPES_FLOAT_DOUBLE | TYPES_HALF}},
        .demand = "casts only a float type to uint8",
        .advice = "Cast through float.",
        .repairs = "cast_through_float",
        .messages = {"dtype == DataType::kFLOAT"},
    },
    {
        .name = "activation-integer",
        .ops = ACTIVATIONS,
        .until = RELEASE(8, 6),
        .when = {{type_is, .types = TYPES_INT32_64}},
        .demand = "has no {op} for integers",
        .advice = "For Relu, use Max with 0.",
        .repairs = "lower_integer_relu",
        .messages = {"activations on INT32 or BOOL", "Found invalid input type of"},
    },
    {
        .name = "activation-int32",
        .ops = ACTIVATIONS,
        .since = RELEASE(10, 0),
        .when = {{type_is, .types = DTYPE_BIT(ONNXSURG_INT32)}},
        .demand = "has no {op} for int32",
        .advice = "For Relu, use Max with 0.",
        .repairs = "lower_integer_relu",
        .messages = {"Found unsupported input type of"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "sign-integer",
        .ops = "Sign",
        .until = RELEASE(8, 6),
        .when = {{type_is, .types = TYPES_INT32_64}},
        .demand = "has no {op} for integers",
        .advice = "Cast to float and back.",
        .repairs = "integer_sign",
        .messages = {"given operator with the given input data type"},
    },
    {
        .name = "float-function-integer",
        .ops = "Erf ReduceL2 ReduceLogSum ReduceLogSumExp",
        .when = {{type_is, .types = TYPES_INT32_64}},
        .demand = "has no {op} for integers",
        .advice = THROUGH_FLOAT,
        .repairs = "integers_through_float",
        .messages = {"given operator with the given input data type",
                     "does not support the given operator"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "pow-integer-base",
        .ops = "Pow",
        .until = RELEASE(10, 11),
        .when = {{type_is, .types = TYPES_INT32_64}},
        .demand = "has no {op} for an integer base",
        .advice = "Multiply, if the exponent is a small constant.",
        .repairs = "power_as_product",
        .messages = {"Elementwise layer does not support"},
    },
    {
        .name = "pow-integer-exponent",
        .ops = "Pow",
        .until = RELEASE(10, 7),
        .when = {{type_is, "Y", .types = TYPES_INT32_64}},
        .demand = "has no {op} for an integer exponent",
        .advice = "Give the exponent the type of the base.",
        .repairs = "float_exponent",
        .messages = {"Elementwise layer does not support"},
    },
    {
        .name = "matmul-integer",
        .ops = "MatMul Gemm PRelu",
        .when = {{type_is, .types = TYPES_INT32_64}},
        .demand = "has no {op} for integers",
        .advice = THROUGH_FLOAT,
        .repairs = "integers_through_float",
        .messages = {"support INT32 inputs for", "INT32 input tensor for the PRelu",
                     "input type of INT"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "ranking-integer",
        .ops = "TopK ArgMax ArgMin",
        .until = RELEASE(8, 5),
        .when = {{type_is, .types = TYPES_INT32_64}},
        .demand = "has no {op} for integers",
        .advice = THROUGH_FLOAT,
        .repairs = "integers_through_float rank_by_equality",
        .messages = {"INT32 ArgMin/ArgMax", "INT32 input for the TopK",
                     "Found invalid input type of"},
    },
    {
        .name = "resize-integer",
        .ops = "Resize Upsample",
        .until = RELEASE(8, 4),
        .when = {{type_is, .types = TYPES_INT32_64 | TYPES_BOOL}},
        .demand = "has no {op} for integers or bool",
        .advice = THROUGH_FLOAT,
        .repairs = "integers_through_float",
        .messages = {"INT32 or BOOL input for the"},
    },
    {
        .name = "equal-bool",
        .ops = "Equal",
        .until = RELEASE(8, 4),
        .when = {{type_is, .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = "Cast both inputs to int32.",
        .repairs = "bools_through_int32",
        .messages = {"Elementwise layer does not support"},
    },
    {
        .name = "arithmetic-bool",
        .ops = "Add Sub Mul Div Min Max Sum Greater Less GreaterOrEqual LessOrEqual",
        .when = {{type_is, .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = "Use And and Or, or cast to int32.",
        .repairs = "logic_for_bools",
        .messages = {"Elementwise layer does not support"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "gather-bool",
        .ops = "Gather GatherElements GatherND",
        .until = RELEASE(8, 4),
        .when = {{type_is, .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = THROUGH_INT32,
        .repairs = "bools_through_int32",
        .messages = {"BOOL input type for the Gather"},
    },
    {
        .name = "where-bool",
        .ops = "Where",
        .until = RELEASE(8, 4),
        .when = {{type_is, "X", .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = "Use And, Or and Not.",
        .repairs = "logic_for_bools",
        .messages = {"BOOL types for Where"},
    },
    {
        .name = "depthspace-bool",
        .ops = "DepthToSpace SpaceToDepth",
        .when = {{type_is, .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = THROUGH_INT32,
        .repairs = "bools_through_int32",
        .messages = {"does not support BOOL input", "input type of BOOL"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "resample-bool",
        .ops = "Resize Upsample GridSample",
        .since = RELEASE(8, 5),
        .when = {{type_is, .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = "Cast to float and back.",
        .repairs = "integers_through_float",
        .messages = {"input type of BOOL"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "reduce-bool",
        .ops = "ReduceMax ReduceMin",
        .since = RELEASE(10, 0),
        .when = {{type_is, .types = TYPES_BOOL}},
        .demand = "has no {op} for bool",
        .advice = THROUGH_INT32,
        .repairs = "bools_through_int32",
        .messages = {"Found unsupported input type of"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "range-type",
        .ops = "Range",
        .since = RELEASE(8, 4),
        .when = {{type_is,
                  .types = DTYPE_BIT(ONNXSURG_INT16) | TYPES_HALF | DTYPE_BIT(ONNXSURG_BFLOAT16)}},
        .demand = "has no {op} for this type",
        .advice = "Cast the inputs to int32 or float.",
        .repairs = "widen_types",
        .messages = {"float input types for Range"},
    },
    {
        .name = "mod-float",
        .ops = "Mod",
        .since = RELEASE(8, 5),
        .when = {{is_floored_mod},
                 {type_is,
                  .types = TYPES_FLOAT_DOUBLE | TYPES_HALF | DTYPE_BIT(ONNXSURG_BFLOAT16)}},
        .demand = "takes floats in {op} only with fmod = 1",
        .advice = "Write it as a - b * Floor(a / b).",
        .repairs = "lower",
        .messages = {"fmod attribute is set to 0"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "bfloat16-operand",
        .ops = "GlobalLpPool LpNormalization LpPool Mish InstanceNormalization",
        .since = RELEASE(10, 0),
        .until = RELEASE(10, 1),
        .when = {{type_is, .types = DTYPE_BIT(ONNXSURG_BFLOAT16)}},
        .demand = "has no {op} for bfloat16",
        .advice = "Cast to float and back.",
        .repairs = "widen_types",
        .messages = {"either FLOAT or FLOAT16"},
    },
    {
        .name = "instancenorm-types-mixed",
        .ops = "InstanceNormalization",
        .since = RELEASE(10, 0),
        .when = {{scale_type_differs}},
        .demand = "needs the scale of {op} to have the type of its input",
        .advice = "Give the scale and the bias that type.",
        .repairs = "unify_types",
        .messages = {"either all FLOAT or all FLOAT16"},
        .evidence = EVIDENCE_OBSERVED,
    },
    {
        .name = "deformconv-type",
        .ops = "DeformConv",
        .since = RELEASE(10, 1),
        .when = {{type_is_not, .types = TYPES_FLOAT_DOUBLE | TYPES_HALF}},
        .demand = "has {op} only for float and float16",
        .advice = "Cast to float and back.",
        .repairs = "widen_types",
        .messages = {"either FLOAT or FLOAT16"},
    },
    {
        .name = "stft-type",
        .ops = "STFT",
        .since = RELEASE(10, 5),
        .when = {{type_is_not, .types = TYPES_FLOAT_DOUBLE}},
        .demand = "has {op} only for float",
        .advice = "Cast to float and back.",
        .repairs = "widen_types",
        .messages = {"Input to STFT must be Float32"},
    },
};

const RequirementTable TENSORRT_TYPES = {RUNTIME_TENSORRT, ROWS, COUNT_OF(ROWS)};

/* Generated from onnx 1.24.0 by `python -m scripts.generate`. Do not edit. */
/* clang-format off */

enum { LATEST_IR_VERSION = 14 };

static const OpsetRelease OPSET_RELEASES[] = {
    {"", 1, 3},
    {"", 2, 3},
    {"", 3, 3},
    {"", 4, 3},
    {"", 5, 3},
    {"", 6, 3},
    {"", 7, 3},
    {"", 8, 3},
    {"", 9, 4},
    {"", 10, 5},
    {"", 11, 6},
    {"", 12, 7},
    {"", 13, 7},
    {"", 14, 7},
    {"", 15, 8},
    {"", 16, 8},
    {"", 17, 8},
    {"", 18, 8},
    {"", 19, 9},
    {"", 20, 9},
    {"", 21, 10},
    {"", 22, 10},
    {"", 23, 11},
    {"", 24, 12},
    {"", 25, 13},
    {"", 26, 13},
    {"", 27, 13},
    {"", 28, 14},
    {"", 29, 14},
    {"ai.onnx.ml", 1, 3},
    {"ai.onnx.ml", 2, 6},
    {"ai.onnx.ml", 3, 8},
    {"ai.onnx.ml", 4, 9},
    {"ai.onnx.ml", 5, 10},
    {"ai.onnx.preview", 1, 3},
    {"ai.onnx.preview.training", 1, 7},
    {"ai.onnx.training", 1, 7},
};

static SchemaParameter const a0[] = {{"X", ARITY_SINGLE, true, 0}};
static SchemaParameter const a1[] = {{"Y", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a2[] = {{"consumed_inputs", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a3[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a4[] = {{"T", 0x3cfe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a5[] = {{"T", 0x13cfe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a6[] = {{"input", ARITY_SINGLE, true, 0}};
static SchemaParameter const a7[] = {{"output", ARITY_SINGLE, true, 0}};
static SchemaConstraint const a8[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}};
static int64_t const a9[] = {0};
static SchemaParameter const a10[] = {{"A", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 0}};
static SchemaParameter const a11[] = {{"C", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a12[] = {{"axis", ATTRIBUTE_INT, false, false}, {"broadcast", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"consumed_inputs", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a13[] = {{"axis", ATTRIBUTE_INT, false, false}, {"broadcast", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a14[] = {{"T", 0x3cc2, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a15[] = {{"T", 0x13cc2, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a16[] = {{"theta", ARITY_SINGLE, true, 0}, {"size", ARITY_SINGLE, true, 1}};
static SchemaParameter const a17[] = {{"grid", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a18[] = {{"align_corners", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a19[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a20[] = {{"C", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a21[] = {{"T", 0x200, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static int64_t const a22[] = {1};
static SchemaParameter const a23[] = {{"data", ARITY_SINGLE, true, 0}};
static SchemaParameter const a24[] = {{"reduced", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a25[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"keepdims", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a26[] = {{"T", 0x3cfe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a27[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"keepdims", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"select_last_index", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a28[] = {{"T", 0x13cfe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static float const a29[] = {0.0f};
static SchemaParameter const a30[] = {{"Q", ARITY_SINGLE, true, 0}, {"K", ARITY_SINGLE, true, 0}, {"V", ARITY_SINGLE, true, 1}, {"attn_mask", ARITY_OPTIONAL, true, 2}, {"past_key", ARITY_OPTIONAL, true, 0}, {"past_value", ARITY_OPTIONAL, true, 1}};
static SchemaParameter const a31[] = {{"Y", ARITY_SINGLE, true, 0}, {"present_key", ARITY_OPTIONAL, true, 0}, {"present_value", ARITY_OPTIONAL, true, 1}, {"qk_matmul_output", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a32[] = {{"is_causal", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"kv_num_heads", ATTRIBUTE_INT, false, false}, {"q_num_heads", ATTRIBUTE_INT, false, false}, {"qk_matmul_output_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"scale", ATTRIBUTE_FLOAT, false, false}, {"softcap", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"softmax_precision", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a33[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0x10c02, 0x0, 0x0, 0x0, false}, {"U", 0x13efe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a34[] = {{"Q", ARITY_SINGLE, true, 0}, {"K", ARITY_SINGLE, true, 0}, {"V", ARITY_SINGLE, true, 1}, {"attn_mask", ARITY_OPTIONAL, true, 2}, {"past_key", ARITY_OPTIONAL, true, 0}, {"past_value", ARITY_OPTIONAL, true, 1}, {"nonpad_kv_seqlen", ARITY_OPTIONAL, true, 3}};
static SchemaConstraint const a35[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0x10c02, 0x0, 0x0, 0x0, false}, {"U", 0x13efe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static int64_t const a36[] = {-1};
static SchemaAttribute const a37[] = {{"is_causal", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"kv_num_heads", ATTRIBUTE_INT, false, false}, {"left_window_size", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"q_num_heads", ATTRIBUTE_INT, false, false}, {"qk_matmul_output_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"right_window_size", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"scale", ATTRIBUTE_FLOAT, false, false}, {"softcap", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"softmax_precision", ATTRIBUTE_INT, false, false}};
static const char * const a38[] = {"NOTSET"};
static SchemaAttribute const a39[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a40[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"count_include_pad", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a41[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"ceil_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"count_include_pad", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a42[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"ceil_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"count_include_pad", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"dilations", ATTRIBUTE_INTS, false, false}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static float const a43[] = {9.999999747378752e-06f};
static float const a44[] = {0.8999999761581421f};
static SchemaParameter const a45[] = {{"X", ARITY_SINGLE, true, 0}, {"scale", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 0}, {"mean", ARITY_SINGLE, true, 0}, {"var", ARITY_SINGLE, true, 0}};
static SchemaParameter const a46[] = {{"Y", ARITY_SINGLE, true, 0}, {"mean", ARITY_OPTIONAL, true, 0}, {"var", ARITY_OPTIONAL, true, 0}, {"saved_mean", ARITY_OPTIONAL, true, 0}, {"saved_var", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a47[] = {{"consumed_inputs", ATTRIBUTE_INTS, true, false}, {"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"is_test", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"momentum", ATTRIBUTE_FLOAT, false, true, 1, .floats = a44}, {"spatial", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaAttribute const a48[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"is_test", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"momentum", ATTRIBUTE_FLOAT, false, true, 1, .floats = a44}, {"spatial", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaAttribute const a49[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"momentum", ATTRIBUTE_FLOAT, false, true, 1, .floats = a44}, {"spatial", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaAttribute const a50[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"momentum", ATTRIBUTE_FLOAT, false, true, 1, .floats = a44}};
static SchemaParameter const a51[] = {{"X", ARITY_SINGLE, true, 0}, {"scale", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 0}, {"input_mean", ARITY_SINGLE, true, 1}, {"input_var", ARITY_SINGLE, true, 1}};
static SchemaParameter const a52[] = {{"Y", ARITY_SINGLE, true, 0}, {"running_mean", ARITY_OPTIONAL, true, 1}, {"running_var", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a53[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"momentum", ATTRIBUTE_FLOAT, false, true, 1, .floats = a44}, {"training_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a54[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"U", 0x10c02, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a55[] = {{"X", ARITY_SINGLE, true, 0}, {"scale", ARITY_SINGLE, true, 1}, {"B", ARITY_SINGLE, true, 1}, {"input_mean", ARITY_SINGLE, true, 2}, {"input_var", ARITY_SINGLE, true, 2}};
static SchemaParameter const a56[] = {{"Y", ARITY_SINGLE, true, 0}, {"running_mean", ARITY_OPTIONAL, true, 2}, {"running_var", ARITY_OPTIONAL, true, 2}};
static SchemaConstraint const a57[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0x10c02, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a58[] = {{"output", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a59[] = {{"dtype", ATTRIBUTE_INT, false, false}, {"seed", ATTRIBUTE_FLOAT, false, false}};
static SchemaConstraint const a60[] = {{"T1", 0xc02, 0x0, 0x0, 0x0, false}, {"T2", 0x13efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a61[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0x13efe, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a62[] = {{"to", ATTRIBUTE_INT, true, false}};
static SchemaConstraint const a63[] = {{"T1", 0x7fffefe, 0x0, 0x0, 0x0, false}, {"T2", 0x7fffefe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a64[] = {{"X", ARITY_SINGLE, true, 0}, {"Y", ARITY_SINGLE, true, 0}};
static SchemaParameter const a65[] = {{"Z", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a66[] = {{"direction", ATTRIBUTE_STRING, true, false}};
static SchemaConstraint const a67[] = {{"T", 0x3014, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a68[] = {{"T", 0x30fc, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a69[] = {{"size", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a70[] = {{"output_datatype", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"periodic", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a71[] = {{"T1", 0xc0, 0x0, 0x0, 0x0, false}, {"T2", 0x13cfe, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a72[] = {{"to", ATTRIBUTE_STRING, true, false}};
static SchemaConstraint const a73[] = {{"T1", 0x3efe, 0x0, 0x0, 0x0, false}, {"T2", 0x3efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a74[] = {{"T1", 0x3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x3ffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a75[] = {{"T1", 0x13ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x13ffe, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a76[] = {{"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"to", ATTRIBUTE_INT, true, false}};
static SchemaConstraint const a77[] = {{"T1", 0x1f3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x1f3ffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a78[] = {{"T1", 0x7f3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x7f3ffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a79[] = {{"T1", 0xff3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0xff3ffe, 0x0, 0x0, 0x0, false}};
static const char * const a80[] = {"up"};
static SchemaAttribute const a81[] = {{"round_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a80}, {"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"to", ATTRIBUTE_INT, true, false}};
static SchemaConstraint const a82[] = {{"T1", 0x1ff3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x1ff3ffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a83[] = {{"T1", 0x7ff3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x7ff3ffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a84[] = {{"T1", 0x1fff3ffe, 0x0, 0x0, 0x0, false}, {"T2", 0x1fff3ffe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a85[] = {{"input", ARITY_SINGLE, true, 0}, {"target_type", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a86[] = {{"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaAttribute const a87[] = {{"round_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a80}, {"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static const char * const a88[] = {"none"};
static SchemaParameter const a89[] = {{"input", ARITY_SINGLE, true, 0}, {"weight", ARITY_SINGLE, true, 0}, {"bias", ARITY_OPTIONAL, true, 0}, {"past_state", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a90[] = {{"output", ARITY_SINGLE, true, 0}, {"present_state", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a91[] = {{"activation", ATTRIBUTE_STRING, false, true, 1, .strings = a88}};
static SchemaConstraint const a92[] = {{"T", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a93[] = {{"activation", ATTRIBUTE_STRING, false, true, 1, .strings = a88}, {"dilation", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static float const a94[] = {1.0f};
static SchemaAttribute const a95[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}};
static SchemaConstraint const a96[] = {{"T", 0x2, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a97[] = {{"input_data", ARITY_SINGLE, true, 0}, {"shape", ARITY_SINGLE, true, 1}};
static SchemaParameter const a98[] = {{"output_data", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a99[] = {{"axes", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a100[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a101[] = {{"consumed_inputs", ATTRIBUTE_INTS, false, false}, {"max", ATTRIBUTE_FLOAT, false, false}, {"min", ATTRIBUTE_FLOAT, false, false}};
static float const a102[] = {3.4028234663852886e+38f};
static float const a103[] = {-3.4028234663852886e+38f};
static SchemaAttribute const a104[] = {{"max", ATTRIBUTE_FLOAT, false, true, 1, .floats = a102}, {"min", ATTRIBUTE_FLOAT, false, true, 1, .floats = a103}};
static SchemaParameter const a105[] = {{"input", ARITY_SINGLE, true, 0}, {"min", ARITY_OPTIONAL, true, 0}, {"max", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a106[] = {{"input", ARITY_SINGLE, true, 0}, {"image_shape", ARITY_SINGLE, true, 1}, {"block_shape", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a107[] = {{"dilations", ATTRIBUTE_INTS, false, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a108[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a109[] = {{"input", ARITY_SINGLE, true, 0}, {"condition", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a110[] = {{"axis", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a111[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a112[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a113[] = {{"inputs", ARITY_VARIADIC, true, 0}};
static SchemaParameter const a114[] = {{"concat_result", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a115[] = {{"axis", ATTRIBUTE_INT, true, false}};
static SchemaConstraint const a116[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a117[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a118[] = {{"input_sequence", ARITY_SINGLE, true, 0}};
static SchemaParameter const a119[] = {{"concat_result", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a120[] = {{"axis", ATTRIBUTE_INT, true, false}, {"new_axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a121[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}, {"T", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a122[] = {{"value", ATTRIBUTE_TENSOR, true, false}};
static SchemaAttribute const a123[] = {{"sparse_value", ATTRIBUTE_SPARSE_TENSOR, false, false}, {"value", ATTRIBUTE_TENSOR, false, false}};
static SchemaAttribute const a124[] = {{"sparse_value", ATTRIBUTE_SPARSE_TENSOR, false, false}, {"value", ATTRIBUTE_TENSOR, false, false}, {"value_float", ATTRIBUTE_FLOAT, false, false}, {"value_floats", ATTRIBUTE_FLOATS, false, false}, {"value_int", ATTRIBUTE_INT, false, false}, {"value_ints", ATTRIBUTE_INTS, false, false}, {"value_string", ATTRIBUTE_STRING, false, false}, {"value_strings", ATTRIBUTE_STRINGS, false, false}};
static SchemaConstraint const a125[] = {{"T", 0x1ffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a126[] = {{"T", 0x7ffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a127[] = {{"T", 0xfffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a128[] = {{"T", 0x1fffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a129[] = {{"T", 0x7fffffe, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a130[] = {{"value", ATTRIBUTE_TENSOR, false, false}};
static SchemaConstraint const a131[] = {{"T1", 0x80, 0x0, 0x0, 0x0, false}, {"T2", 0x3efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a132[] = {{"T1", 0x80, 0x0, 0x0, 0x0, false}, {"T2", 0x1f3efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a133[] = {{"T1", 0x80, 0x0, 0x0, 0x0, false}, {"T2", 0x7f3efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a134[] = {{"T1", 0x80, 0x0, 0x0, 0x0, false}, {"T2", 0xff3efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a135[] = {{"T1", 0x80, 0x0, 0x0, 0x0, false}, {"T2", 0x1ff3efe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a136[] = {{"T1", 0x80, 0x0, 0x0, 0x0, false}, {"T2", 0x7ff3efe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a137[] = {{"X", ARITY_SINGLE, true, 0}, {"W", ARITY_SINGLE, true, 0}, {"B", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a138[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"dilations", ATTRIBUTE_INTS, false, false}, {"group", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"kernel_shape", ATTRIBUTE_INTS, false, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a139[] = {{"x", ARITY_SINGLE, true, 0}, {"w", ARITY_SINGLE, true, 1}, {"x_zero_point", ARITY_OPTIONAL, true, 0}, {"w_zero_point", ARITY_OPTIONAL, true, 1}};
static SchemaParameter const a140[] = {{"y", ARITY_SINGLE, true, 2}};
static SchemaConstraint const a141[] = {{"T1", 0xc, 0x0, 0x0, 0x0, false}, {"T2", 0xc, 0x0, 0x0, 0x0, false}, {"T3", 0x40, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a142[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"dilations", ATTRIBUTE_INTS, false, false}, {"group", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"kernel_shape", ATTRIBUTE_INTS, false, false}, {"output_padding", ATTRIBUTE_INTS, false, false}, {"output_shape", ATTRIBUTE_INTS, false, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a143[] = {{"x", ARITY_SINGLE, true, 0}, {"axis", ARITY_SINGLE, true, 1}};
static SchemaParameter const a144[] = {{"y", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a145[] = {{"exclusive", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"reverse", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a146[] = {{"T", 0x13cc2, 0x0, 0x0, 0x0, false}, {"T2", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a147[] = {{"T", 0x38c2, 0x0, 0x0, 0x0, false}, {"T2", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a148[] = {{"input", ARITY_SINGLE, true, 0}, {"dft_length", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a149[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"inverse", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"onesided", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a150[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a151[] = {{"input", ARITY_SINGLE, true, 0}, {"dft_length", ARITY_OPTIONAL, true, 1}, {"axis", ARITY_OPTIONAL, true, 2}};
static SchemaAttribute const a152[] = {{"inverse", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"onesided", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a153[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0xc0, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a154[] = {{"X", ARITY_SINGLE, true, 0}, {"W", ARITY_SINGLE, true, 0}, {"offset", ARITY_SINGLE, true, 0}, {"B", ARITY_OPTIONAL, true, 0}, {"mask", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a155[] = {{"dilations", ATTRIBUTE_INTS, false, false}, {"group", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"kernel_shape", ATTRIBUTE_INTS, false, false}, {"offset_group", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a156[] = {{"blocksize", ATTRIBUTE_INT, true, false}};
static const char * const a157[] = {"DCR"};
static SchemaAttribute const a158[] = {{"blocksize", ATTRIBUTE_INT, true, false}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a157}};
static SchemaParameter const a159[] = {{"x", ARITY_SINGLE, true, 0}, {"x_scale", ARITY_SINGLE, true, 1}, {"x_zero_point", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a160[] = {{"y", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a161[] = {{"T", 0x4c, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a162[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a163[] = {{"T1", 0x1e004c, 0x0, 0x0, 0x0, false}, {"T2", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a164[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"block_size", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a165[] = {{"T1", 0x7e007c, 0x0, 0x0, 0x0, false}, {"T2", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a166[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"block_size", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"output_dtype", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a167[] = {{"T1", 0xfe007c, 0x0, 0x0, 0x0, false}, {"T2", 0x10402, 0x0, 0x0, 0x0, false}, {"T3", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a168[] = {{"T1", 0xfe007c, 0x0, 0x0, 0x0, false}, {"T2", 0x1010402, 0x0, 0x0, 0x0, false}, {"T3", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a169[] = {{"T1", 0x6fe007c, 0x0, 0x0, 0x0, false}, {"T2", 0x1010402, 0x0, 0x0, 0x0, false}, {"T3", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a170[] = {{"T1", 0x1efe007c, 0x0, 0x0, 0x0, false}, {"T2", 0x1010402, 0x0, 0x0, 0x0, false}, {"T3", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a171[] = {{"x", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a172[] = {{"format", ATTRIBUTE_STRING, true, false}, {"output_dtype", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"shape", ATTRIBUTE_INTS, true, false}};
static SchemaConstraint const a173[] = {{"tensor(uint8)", 0x4, 0x0, 0x0, 0x0, false}, {"T", 0x10c02, 0x0, 0x0, 0x0, false}};
static float const a174[] = {0.5f};
static SchemaParameter const a175[] = {{"output", ARITY_SINGLE, true, 0}, {"mask", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a176[] = {{"consumed_inputs", ATTRIBUTE_INTS, false, false}, {"is_test", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"ratio", ATTRIBUTE_FLOAT, false, true, 1, .floats = a174}};
static SchemaAttribute const a177[] = {{"is_test", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"ratio", ATTRIBUTE_FLOAT, false, true, 1, .floats = a174}};
static SchemaAttribute const a178[] = {{"ratio", ATTRIBUTE_FLOAT, false, true, 1, .floats = a174}};
static SchemaParameter const a179[] = {{"output", ARITY_SINGLE, true, 0}, {"mask", ARITY_OPTIONAL, true, 1}};
static SchemaConstraint const a180[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a181[] = {{"data", ARITY_SINGLE, true, 0}, {"ratio", ARITY_OPTIONAL, true, 1}, {"training_mode", ARITY_OPTIONAL, true, 2}};
static SchemaParameter const a182[] = {{"output", ARITY_SINGLE, true, 0}, {"mask", ARITY_OPTIONAL, true, 2}};
static SchemaAttribute const a183[] = {{"seed", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a184[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}, {"T1", 0xc02, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a185[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"T1", 0xc02, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a186[] = {{"T", 0x1f0c02, 0x0, 0x0, 0x0, false}, {"T1", 0x1f0c02, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a187[] = {{"y", ARITY_SINGLE, true, 1}, {"y_scale", ARITY_SINGLE, true, 2}, {"y_zero_point", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a188[] = {{"T1", 0x2, 0x0, 0x0, 0x0, false}, {"T2", 0x4, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a189[] = {{"Inputs", ARITY_VARIADIC, true, 0}};
static SchemaParameter const a190[] = {{"Output", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a191[] = {{"equation", ATTRIBUTE_STRING, true, false}};
static SchemaAttribute const a192[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"consumed_inputs", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a193[] = {{"T", 0x2c0, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a194[] = {{"T", 0x3efe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a195[] = {{"T", 0x13efe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a196[] = {{"T", 0x13ffe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a197[] = {{"input", ARITY_SINGLE, true, 0}, {"shape", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a198[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a199[] = {{"dtype", ATTRIBUTE_INT, false, false}, {"k", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a200[] = {{"T1", 0x13efe, 0x0, 0x0, 0x0, false}, {"T2", 0x13efe, 0x0, 0x0, 0x0, false}};
static const char * const a201[] = {"foward"};
static SchemaParameter const a202[] = {{"X", ARITY_SINGLE, true, 0}, {"W", ARITY_SINGLE, true, 0}, {"R", ARITY_SINGLE, true, 0}, {"B", ARITY_OPTIONAL, true, 0}, {"sequence_lens", ARITY_OPTIONAL, true, 1}, {"initial_h", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a203[] = {{"Y", ARITY_OPTIONAL, true, 0}, {"Y_h", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a204[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a201}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"output_sequence", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a205[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}, {"T1", 0x40, 0x0, 0x0, 0x0, false}};
static const char * const a206[] = {"forward"};
static SchemaParameter const a207[] = {{"Y", ARITY_OPTIONAL, true, 0}, {"Y_h", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a208[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"linear_before_reset", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"output_sequence", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a209[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"linear_before_reset", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a210[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"layout", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"linear_before_reset", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a211[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"T1", 0x40, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a212[] = {{"data", ARITY_SINGLE, true, 0}, {"indices", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a213[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a214[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a215[] = {{"batch_dims", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a216[] = {{"approximate", ATTRIBUTE_STRING, false, true, 1, .strings = a88}};
static SchemaParameter const a217[] = {{"A", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 0}, {"C", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a218[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"broadcast", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"transA", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"transB", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a219[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"transA", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"transB", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaParameter const a220[] = {{"A", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 0}, {"C", ARITY_OPTIONAL, true, 0}};
static float const a221[] = {2.0f};
static SchemaAttribute const a222[] = {{"p", ATTRIBUTE_FLOAT, false, true, 1, .floats = a221}};
static int64_t const a223[] = {2};
static SchemaAttribute const a224[] = {{"p", ATTRIBUTE_INT, false, true, 1, .ints = a223}};
static SchemaConstraint const a225[] = {{"T", 0x3cfe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a226[] = {{"T", 0x13cfe, 0x0, 0x0, 0x0, false}, {"T1", 0x200, 0x0, 0x0, 0x0, false}};
static const char * const a227[] = {"bilinear"};
static const char * const a228[] = {"zeros"};
static SchemaParameter const a229[] = {{"X", ARITY_SINGLE, true, 0}, {"grid", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a230[] = {{"align_corners", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a227}, {"padding_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a228}};
static SchemaConstraint const a231[] = {{"T1", 0xfffe, 0x0, 0x0, 0x0, false}, {"T2", 0xc02, 0x0, 0x0, 0x0, false}};
static const char * const a232[] = {"linear"};
static SchemaAttribute const a233[] = {{"align_corners", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a232}, {"padding_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a228}};
static SchemaConstraint const a234[] = {{"T1", 0x1fffe, 0x0, 0x0, 0x0, false}, {"T2", 0x10c02, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a235[] = {{"X", ARITY_SINGLE, true, 0}, {"scale", ARITY_SINGLE, true, 0}, {"bias", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a236[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"num_groups", ATTRIBUTE_INT, true, false}};
static SchemaAttribute const a237[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"num_groups", ATTRIBUTE_INT, true, false}, {"stash_type", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaParameter const a238[] = {{"input", ARITY_SINGLE, true, 0}, {"weights", ARITY_SINGLE, true, 0}, {"group_indices", ARITY_SINGLE, true, 1}, {"bias", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a239[] = {{"transB", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a240[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static float const a241[] = {0.5400000214576721f};
static float const a242[] = {0.46000000834465027f};
static SchemaAttribute const a243[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a241}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a242}, {"output_datatype", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"periodic", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static float const a244[] = {0.20000000298023224f};
static SchemaAttribute const a245[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a244}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a174}, {"consumed_inputs", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a246[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a244}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a174}};
static SchemaAttribute const a247[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}};
static SchemaConstraint const a248[] = {{"V", 0x1fffe, 0xfffe, 0x0, 0x0, false}};
static SchemaConstraint const a249[] = {{"V", 0x1fffe, 0xfffe, 0xfffe, 0xfffe, false}};
static SchemaConstraint const a250[] = {{"V", 0x1ffffe, 0xfffe, 0xfffe, 0xfffe, false}};
static SchemaConstraint const a251[] = {{"V", 0x7ffffe, 0xfffe, 0xfffe, 0xfffe, false}};
static SchemaConstraint const a252[] = {{"V", 0xfffffe, 0xfffe, 0xfffe, 0xfffe, false}};
static SchemaConstraint const a253[] = {{"V", 0x1fffffe, 0xfffe, 0xfffe, 0xfffe, false}};
static SchemaConstraint const a254[] = {{"V", 0x7fffffe, 0xfffe, 0xfffe, 0xfffe, false}};
static SchemaParameter const a255[] = {{"cond", ARITY_SINGLE, true, 0}};
static SchemaParameter const a256[] = {{"outputs", ARITY_VARIADIC, false, 1}};
static SchemaAttribute const a257[] = {{"else_branch", ATTRIBUTE_GRAPH, true, false}, {"then_branch", ATTRIBUTE_GRAPH, true, false}};
static SchemaConstraint const a258[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a259[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0xfffe, 0xfffe, 0x0, 0x0, false}};
static SchemaConstraint const a260[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x1fffe, 0x1fffe, 0x1fffe, 0x1fffe, false}};
static SchemaConstraint const a261[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x1ffffe, 0x1ffffe, 0x1ffffe, 0x1fffe, false}};
static SchemaConstraint const a262[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x7ffffe, 0x7ffffe, 0x7ffffe, 0x1fffe, false}};
static SchemaConstraint const a263[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0xfffffe, 0xfffffe, 0xfffffe, 0x1fffe, false}};
static SchemaConstraint const a264[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x1fffffe, 0x1fffffe, 0x1fffffe, 0x1fffe, false}};
static SchemaConstraint const a265[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x7fffffe, 0x7fffffe, 0x7fffffe, 0x1fffe, false}};
static const char * const a266[] = {"RGB"};
static SchemaParameter const a267[] = {{"encoded_stream", ARITY_SINGLE, true, 0}};
static SchemaParameter const a268[] = {{"image", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a269[] = {{"pixel_format", ATTRIBUTE_STRING, false, true, 1, .strings = a266}};
static SchemaConstraint const a270[] = {{"T1", 0x4, 0x0, 0x0, 0x0, false}, {"T2", 0x4, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a271[] = {{"input", ARITY_SINGLE, true, 0}, {"scale", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a272[] = {{"consumed_inputs", ATTRIBUTE_INTS, false, false}, {"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}};
static SchemaAttribute const a273[] = {{"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}};
static SchemaParameter const a274[] = {{"Y", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a275[] = {{"detect_negative", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"detect_positive", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a276[] = {{"T1", 0x802, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a277[] = {{"T1", 0x1f0c02, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a278[] = {{"T1", 0xc02, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a279[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static float const a280[] = {9.999999747378752e-05f};
static float const a281[] = {0.75f};
static SchemaAttribute const a282[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a280}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a281}, {"bias", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"size", ATTRIBUTE_INT, true, false}};
static SchemaParameter const a283[] = {{"X", ARITY_SINGLE, true, 0}, {"W", ARITY_SINGLE, true, 0}, {"R", ARITY_SINGLE, true, 0}, {"B", ARITY_OPTIONAL, true, 0}, {"sequence_lens", ARITY_OPTIONAL, true, 1}, {"initial_h", ARITY_OPTIONAL, true, 0}, {"initial_c", ARITY_OPTIONAL, true, 0}, {"P", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a284[] = {{"Y", ARITY_OPTIONAL, true, 0}, {"Y_h", ARITY_OPTIONAL, true, 0}, {"Y_c", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a285[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"input_forget", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"output_sequence", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a286[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"input_forget", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a287[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, false}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"input_forget", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"layout", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaParameter const a288[] = {{"X", ARITY_SINGLE, true, 0}, {"Scale", ARITY_SINGLE, true, 0}, {"B", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a289[] = {{"Y", ARITY_SINGLE, true, 0}, {"Mean", ARITY_OPTIONAL, true, 1}, {"InvStdDev", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a290[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a43}, {"stash_type", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a291[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"U", 0x10002, 0x0, 0x0, 0x0, false}};
static float const a292[] = {0.009999999776482582f};
static SchemaAttribute const a293[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a292}, {"consumed_inputs", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a294[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a292}};
static int64_t const a295[] = {64};
static const char * const a296[] = {"gated_delta"};
static SchemaParameter const a297[] = {{"query", ARITY_SINGLE, true, 0}, {"key", ARITY_SINGLE, true, 0}, {"value", ARITY_SINGLE, true, 0}, {"past_state", ARITY_OPTIONAL, true, 1}, {"decay", ARITY_OPTIONAL, true, 0}, {"beta", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a298[] = {{"output", ARITY_SINGLE, true, 0}, {"present_state", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a299[] = {{"chunk_size", ATTRIBUTE_INT, false, true, 1, .ints = a295}, {"kv_num_heads", ATTRIBUTE_INT, true, false}, {"q_num_heads", ATTRIBUTE_INT, true, false}, {"scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"update_rule", ATTRIBUTE_STRING, false, true, 1, .strings = a296}};
static SchemaConstraint const a300[] = {{"T", 0x10402, 0x0, 0x0, 0x0, false}, {"S", 0x10402, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a301[] = {{"output", ARITY_SINGLE, true, 0}, {"present_state", ARITY_SINGLE, true, 1}, {"states", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a302[] = {{"chunk_size", ATTRIBUTE_INT, false, true, 1, .ints = a295}, {"kv_num_heads", ATTRIBUTE_INT, true, false}, {"q_num_heads", ATTRIBUTE_INT, true, false}, {"scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"update_rule", ATTRIBUTE_STRING, false, true, 1, .strings = a296}, {"v_num_heads", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaParameter const a303[] = {{"M", ARITY_OPTIONAL, true, 0}, {"cond", ARITY_OPTIONAL, true, 1}, {"v_initial", ARITY_VARIADIC, false, 2}};
static SchemaParameter const a304[] = {{"v_final_and_scan_outputs", ARITY_VARIADIC, false, 2}};
static SchemaAttribute const a305[] = {{"body", ATTRIBUTE_GRAPH, true, false}};
static SchemaConstraint const a306[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a307[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0xfffe, 0xfffe, 0x0, 0x0, false}};
static SchemaConstraint const a308[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x1fffe, 0x1fffe, 0x1fffe, 0x1fffe, false}};
static SchemaConstraint const a309[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x1ffffe, 0x1ffffe, 0x1ffffe, 0x1fffe, false}};
static SchemaConstraint const a310[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x7ffffe, 0x7ffffe, 0x7ffffe, 0x1fffe, false}};
static SchemaConstraint const a311[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0xfffffe, 0xfffffe, 0xfffffe, 0x1fffe, false}};
static SchemaConstraint const a312[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x1fffffe, 0x1fffffe, 0x1fffffe, 0x1fffe, false}};
static SchemaConstraint const a313[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}, {"V", 0x7fffffe, 0x7fffffe, 0x7fffffe, 0x1fffe, false}};
static SchemaAttribute const a314[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"p", ATTRIBUTE_INT, false, true, 1, .ints = a223}};
static SchemaAttribute const a315[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"kernel_shape", ATTRIBUTE_INTS, false, false}, {"p", ATTRIBUTE_FLOAT, false, true, 1, .floats = a221}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a316[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"p", ATTRIBUTE_INT, false, true, 1, .ints = a223}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a317[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"ceil_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"dilations", ATTRIBUTE_INTS, false, false}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"p", ATTRIBUTE_INT, false, true, 1, .ints = a223}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a318[] = {{"A", ARITY_SINGLE, true, 0}, {"B", ARITY_SINGLE, true, 1}, {"a_zero_point", ARITY_OPTIONAL, true, 0}, {"b_zero_point", ARITY_OPTIONAL, true, 1}};
static SchemaParameter const a319[] = {{"Y", ARITY_SINGLE, true, 2}};
static SchemaParameter const a320[] = {{"data_0", ARITY_VARIADIC, true, 0}};
static SchemaParameter const a321[] = {{"max", ARITY_SINGLE, true, 0}};
static SchemaParameter const a322[] = {{"Y", ARITY_SINGLE, true, 0}, {"Indices", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a323[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"storage_order", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a324[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a325[] = {{"auto_pad", ATTRIBUTE_STRING, false, true, 1, .strings = a38}, {"ceil_mode", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"dilations", ATTRIBUTE_INTS, false, false}, {"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"storage_order", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a326[] = {{"T", 0xc0e, 0x0, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a327[] = {{"T", 0x10c0e, 0x0, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a328[] = {{"X", ARITY_SINGLE, true, 0}, {"rois", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a329[] = {{"pooled_shape", ATTRIBUTE_INTS, true, false}, {"spatial_scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}};
static SchemaParameter const a330[] = {{"X", ARITY_SINGLE, true, 0}, {"I", ARITY_SINGLE, true, 1}, {"output_shape", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a331[] = {{"kernel_shape", ATTRIBUTE_INTS, true, false}, {"pads", ATTRIBUTE_INTS, false, false}, {"strides", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a332[] = {{"T1", 0xc02, 0x0, 0x0, 0x0, false}, {"T2", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a333[] = {{"mean", ARITY_SINGLE, true, 0}};
static int64_t const a334[] = {0, 2, 3};
static SchemaAttribute const a335[] = {{"axes", ATTRIBUTE_INTS, false, true, 3, .ints = a334}};
static float const a336[] = {9.999999717180685e-10f};
static SchemaAttribute const a337[] = {{"axes", ATTRIBUTE_INTS, false, true, 3, .ints = a334}, {"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a336}};
static SchemaParameter const a338[] = {{"num_mel_bins", ARITY_SINGLE, true, 0}, {"dft_length", ARITY_SINGLE, true, 0}, {"sample_rate", ARITY_SINGLE, true, 0}, {"lower_edge_hertz", ARITY_SINGLE, true, 1}, {"upper_edge_hertz", ARITY_SINGLE, true, 1}};
static SchemaParameter const a339[] = {{"output", ARITY_SINGLE, true, 2}};
static SchemaAttribute const a340[] = {{"output_datatype", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a341[] = {{"T1", 0xc0, 0x0, 0x0, 0x0, false}, {"T2", 0x10c02, 0x0, 0x0, 0x0, false}, {"T3", 0x13cfe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a342[] = {{"min", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a343[] = {{"fmod", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static int64_t const a344[] = {6};
static SchemaAttribute const a345[] = {{"dtype", ATTRIBUTE_INT, false, true, 1, .ints = a344}, {"sample_size", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"seed", ATTRIBUTE_FLOAT, false, false}};
static SchemaConstraint const a346[] = {{"T1", 0xc02, 0x0, 0x0, 0x0, false}, {"T2", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a347[] = {{"T", 0xcea, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a348[] = {{"T", 0x10cea, 0x0, 0x0, 0x0, false}};
static const char * const a349[] = {"mean"};
static SchemaParameter const a350[] = {{"input", ARITY_SINGLE, true, 0}, {"target", ARITY_SINGLE, true, 1}, {"weight", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a351[] = {{"loss", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a352[] = {{"ignore_index", ATTRIBUTE_INT, false, false}, {"reduction", ATTRIBUTE_STRING, false, true, 1, .strings = a349}};
static SchemaConstraint const a353[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a354[] = {{"boxes", ARITY_SINGLE, true, 0}, {"scores", ARITY_SINGLE, true, 0}, {"max_output_boxes_per_class", ARITY_OPTIONAL, true, 1}, {"iou_threshold", ARITY_OPTIONAL, true, 0}, {"score_threshold", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a355[] = {{"selected_indices", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a356[] = {{"center_point_box", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a357[] = {{"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a358[] = {{"T", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a359[] = {{"indices", ARITY_SINGLE, true, 0}, {"depth", ARITY_SINGLE, true, 1}, {"values", ARITY_SINGLE, true, 2}};
static SchemaConstraint const a360[] = {{"T1", 0x3cfe, 0x0, 0x0, 0x0, false}, {"T2", 0x3cfe, 0x0, 0x0, 0x0, false}, {"T3", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a361[] = {{"T1", 0x3cfe, 0x0, 0x0, 0x0, false}, {"T2", 0x3cfe, 0x0, 0x0, 0x0, false}, {"T3", 0x1fffe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a362[] = {{"input", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a363[] = {{"type", ATTRIBUTE_TYPE, false, false}};
static SchemaConstraint const a364[] = {{"V", 0xfffe, 0xfffe, 0x0, 0x0, false}, {"O", 0x0, 0x0, 0xfffe, 0xfffe, false}};
static SchemaConstraint const a365[] = {{"V", 0x1ffffffe, 0x1ffffffe, 0x0, 0x0, false}, {"O", 0x0, 0x0, 0x1ffffffe, 0x1ffffffe, false}};
static SchemaConstraint const a366[] = {{"O", 0x0, 0x0, 0xfffe, 0xfffe, false}, {"V", 0xfffe, 0xfffe, 0x0, 0x0, false}};
static SchemaConstraint const a367[] = {{"O", 0xfffe, 0xfffe, 0xfffe, 0xfffe, false}, {"V", 0xfffe, 0xfffe, 0x0, 0x0, false}};
static SchemaConstraint const a368[] = {{"O", 0x1ffffffe, 0x1ffffffe, 0x1ffffffe, 0x1ffffffe, false}, {"V", 0x1ffffffe, 0x1ffffffe, 0x0, 0x0, false}};
static SchemaConstraint const a369[] = {{"O", 0x0, 0x0, 0xfffe, 0xfffe, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a370[] = {{"O", 0xfffe, 0xfffe, 0xfffe, 0xfffe, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a371[] = {{"O", 0x1ffffffe, 0x1ffffffe, 0x1ffffffe, 0x1ffffffe, false}, {"B", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a372[] = {{"X", ARITY_SINGLE, true, 0}, {"slope", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a373[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"bits", ATTRIBUTE_INT, false, false}, {"group_size", ATTRIBUTE_INT, false, false}, {"output_type", ATTRIBUTE_INT, false, true, 1, .ints = a223}, {"radix", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a374[] = {{"T", 0x4, 0x0, 0x0, 0x0, false}, {"TStorage", 0x1004, 0x0, 0x0, 0x0, false}};
static const char * const a375[] = {"constant"};
static SchemaAttribute const a376[] = {{"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a375}, {"paddings", ATTRIBUTE_INTS, true, false}, {"value", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}};
static SchemaAttribute const a377[] = {{"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a375}, {"pads", ATTRIBUTE_INTS, true, false}, {"value", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}};
static SchemaParameter const a378[] = {{"data", ARITY_SINGLE, true, 0}, {"pads", ARITY_SINGLE, true, 1}, {"constant_value", ARITY_OPTIONAL, true, 0}};
static SchemaAttribute const a379[] = {{"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a375}};
static SchemaParameter const a380[] = {{"data", ARITY_SINGLE, true, 0}, {"pads", ARITY_SINGLE, true, 1}, {"constant_value", ARITY_OPTIONAL, true, 0}, {"axes", ARITY_OPTIONAL, true, 2}};
static SchemaConstraint const a381[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a382[] = {{"T", 0x7ffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a383[] = {{"T", 0xfffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a384[] = {{"T", 0x1fffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a385[] = {{"T", 0x7fffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"Tind", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a386[] = {{"X", ARITY_SINGLE, true, 0}, {"Y", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a387[] = {{"T", 0xcc2, 0x0, 0x0, 0x0, false}, {"T1", 0x3cfe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a388[] = {{"T", 0x10cc2, 0x0, 0x0, 0x0, false}, {"T1", 0x3cfe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a389[] = {{"T", 0x10cc2, 0x0, 0x0, 0x0, false}, {"T1", 0x13cfe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a390[] = {{"x", ARITY_SINGLE, true, 0}, {"x_scale", ARITY_SINGLE, true, 1}, {"x_zero_point", ARITY_SINGLE, true, 0}, {"w", ARITY_SINGLE, true, 2}, {"w_scale", ARITY_SINGLE, true, 1}, {"w_zero_point", ARITY_SINGLE, true, 2}, {"y_scale", ARITY_SINGLE, true, 1}, {"y_zero_point", ARITY_SINGLE, true, 3}, {"B", ARITY_OPTIONAL, true, 4}};
static SchemaParameter const a391[] = {{"y", ARITY_SINGLE, true, 3}};
static SchemaConstraint const a392[] = {{"T1", 0xc, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"T2", 0xc, 0x0, 0x0, 0x0, false}, {"T3", 0xc, 0x0, 0x0, 0x0, false}, {"T4", 0x40, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a393[] = {{"a", ARITY_SINGLE, true, 0}, {"a_scale", ARITY_SINGLE, true, 1}, {"a_zero_point", ARITY_SINGLE, true, 0}, {"b", ARITY_SINGLE, true, 2}, {"b_scale", ARITY_SINGLE, true, 1}, {"b_zero_point", ARITY_SINGLE, true, 2}, {"y_scale", ARITY_SINGLE, true, 1}, {"y_zero_point", ARITY_SINGLE, true, 3}};
static SchemaConstraint const a394[] = {{"T1", 0xc, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"T2", 0xc, 0x0, 0x0, 0x0, false}, {"T3", 0xc, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a395[] = {{"T1", 0x1e000c, 0x0, 0x0, 0x0, false}, {"TS", 0x10402, 0x0, 0x0, 0x0, false}, {"T2", 0x1e000c, 0x0, 0x0, 0x0, false}, {"T3", 0x1e000c, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a396[] = {{"x", ARITY_SINGLE, true, 0}, {"y_scale", ARITY_SINGLE, true, 1}, {"y_zero_point", ARITY_OPTIONAL, true, 2}};
static SchemaConstraint const a397[] = {{"T1", 0x42, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"T2", 0xc, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a398[] = {{"x", ARITY_SINGLE, true, 0}, {"y_scale", ARITY_SINGLE, true, 0}, {"y_zero_point", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a399[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a400[] = {{"T1", 0x10442, 0x0, 0x0, 0x0, false}, {"T2", 0x1e000c, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a401[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"block_size", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"output_dtype", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a402[] = {{"T1", 0x10442, 0x0, 0x0, 0x0, false}, {"T2", 0x7e003c, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a403[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"block_size", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"output_dtype", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"precision", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"saturate", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a404[] = {{"T1", 0x10442, 0x0, 0x0, 0x0, false}, {"T2", 0x10442, 0x0, 0x0, 0x0, false}, {"T3", 0xfe003c, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a405[] = {{"T1", 0x10442, 0x0, 0x0, 0x0, false}, {"T2", 0x1010442, 0x0, 0x0, 0x0, false}, {"T3", 0xfe003c, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a406[] = {{"T1", 0x10442, 0x0, 0x0, 0x0, false}, {"T2", 0x1010442, 0x0, 0x0, 0x0, false}, {"T3", 0x6fe003c, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a407[] = {{"T1", 0x10442, 0x0, 0x0, 0x0, false}, {"T2", 0x1010442, 0x0, 0x0, 0x0, false}, {"T3", 0x1efe003c, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a408[] = {{"X", ARITY_SINGLE, true, 0}, {"scale", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a409[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"V", 0x10c02, 0x0, 0x0, 0x0, false}};
static const char * const a410[] = {"Tanh", "Tanh"};
static SchemaAttribute const a411[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, true, 2, .strings = a410}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"output_sequence", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a412[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, true, 2, .strings = a410}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}};
static SchemaAttribute const a413[] = {{"activation_alpha", ATTRIBUTE_FLOATS, false, false}, {"activation_beta", ATTRIBUTE_FLOATS, false, false}, {"activations", ATTRIBUTE_STRINGS, false, true, 2, .strings = a410}, {"clip", ATTRIBUTE_FLOAT, false, false}, {"direction", ATTRIBUTE_STRING, false, true, 1, .strings = a206}, {"hidden_size", ATTRIBUTE_INT, false, false}, {"layout", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a414[] = {{"dtype", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"mean", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"seed", ATTRIBUTE_FLOAT, false, false}, {"shape", ATTRIBUTE_INTS, true, false}};
static SchemaAttribute const a415[] = {{"dtype", ATTRIBUTE_INT, false, false}, {"mean", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"seed", ATTRIBUTE_FLOAT, false, false}};
static SchemaAttribute const a416[] = {{"dtype", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"high", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"low", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"seed", ATTRIBUTE_FLOAT, false, false}, {"shape", ATTRIBUTE_INTS, true, false}};
static SchemaAttribute const a417[] = {{"dtype", ATTRIBUTE_INT, false, false}, {"high", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}, {"low", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"seed", ATTRIBUTE_FLOAT, false, false}};
static SchemaParameter const a418[] = {{"start", ARITY_SINGLE, true, 0}, {"limit", ARITY_SINGLE, true, 0}, {"delta", ARITY_SINGLE, true, 0}};
static SchemaConstraint const a419[] = {{"T", 0x8e2, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a420[] = {{"stash_type", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a421[] = {{"T", 0x10ce2, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a422[] = {{"reduced", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a423[] = {{"axes", ATTRIBUTE_INTS, false, false}, {"keepdims", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaParameter const a424[] = {{"data", ARITY_SINGLE, true, 0}, {"axes", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a425[] = {{"keepdims", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"noop_with_empty_axes", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a426[] = {{"T", 0x13cc2, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a427[] = {{"T", 0x10c02, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a428[] = {{"T", 0x3cce, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a429[] = {{"T", 0x13cce, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a430[] = {{"T", 0x13cce, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a431[] = {{"T", 0x13ece, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a432[] = {{"pattern", ATTRIBUTE_STRING, false, false}};
static SchemaConstraint const a433[] = {{"T1", 0x100, 0x0, 0x0, 0x0, false}, {"T2", 0x200, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a434[] = {{"reshaped", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a435[] = {{"consumed_inputs", ATTRIBUTE_INTS, false, false}, {"shape", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a436[] = {{"data", ARITY_SINGLE, true, 0}, {"shape", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a437[] = {{"allowzero", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a438[] = {{"T", 0x1ffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a439[] = {{"T", 0x7ffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a440[] = {{"T", 0xfffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a441[] = {{"T", 0x1fffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a442[] = {{"T", 0x7fffffe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static const char * const a443[] = {"nearest"};
static SchemaParameter const a444[] = {{"X", ARITY_SINGLE, true, 0}, {"scales", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a445[] = {{"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a443}};
static SchemaConstraint const a446[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static const char * const a447[] = {"half_pixel"};
static float const a448[] = {-0.75f};
static const char * const a449[] = {"round_prefer_floor"};
static SchemaParameter const a450[] = {{"X", ARITY_SINGLE, true, 0}, {"roi", ARITY_SINGLE, true, 1}, {"scales", ARITY_SINGLE, true, 2}, {"sizes", ARITY_OPTIONAL, true, 3}};
static SchemaAttribute const a451[] = {{"coordinate_transformation_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a447}, {"cubic_coeff_a", ATTRIBUTE_FLOAT, false, true, 1, .floats = a448}, {"exclude_outside", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"extrapolation_value", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a443}, {"nearest_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a449}};
static SchemaConstraint const a452[] = {{"T1", 0xfffe, 0x0, 0x0, 0x0, false}, {"T2", 0xc02, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a453[] = {{"X", ARITY_SINGLE, true, 0}, {"roi", ARITY_OPTIONAL, true, 1}, {"scales", ARITY_OPTIONAL, true, 2}, {"sizes", ARITY_OPTIONAL, true, 3}};
static SchemaConstraint const a454[] = {{"T1", 0x1fffe, 0x0, 0x0, 0x0, false}, {"T2", 0xc02, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static const char * const a455[] = {"stretch"};
static SchemaAttribute const a456[] = {{"antialias", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"axes", ATTRIBUTE_INTS, false, false}, {"coordinate_transformation_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a447}, {"cubic_coeff_a", ATTRIBUTE_FLOAT, false, true, 1, .floats = a448}, {"exclude_outside", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"extrapolation_value", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"keep_aspect_ratio_policy", ATTRIBUTE_STRING, false, true, 1, .strings = a455}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a443}, {"nearest_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a449}};
static SchemaParameter const a457[] = {{"input", ARITY_SINGLE, true, 0}, {"sequence_lens", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a458[] = {{"batch_axis", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"time_axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static const char * const a459[] = {"avg"};
static SchemaParameter const a460[] = {{"X", ARITY_SINGLE, true, 0}, {"rois", ARITY_SINGLE, true, 0}, {"batch_indices", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a461[] = {{"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a459}, {"output_height", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"output_width", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"sampling_ratio", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"spatial_scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}};
static SchemaAttribute const a462[] = {{"coordinate_transformation_mode", ATTRIBUTE_STRING, false, true, 1, .strings = a447}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a459}, {"output_height", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"output_width", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"sampling_ratio", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"spatial_scale", ATTRIBUTE_FLOAT, false, true, 1, .floats = a94}};
static SchemaParameter const a463[] = {{"X", ARITY_SINGLE, true, 0}, {"cos_cache", ARITY_SINGLE, true, 0}, {"sin_cache", ARITY_SINGLE, true, 0}, {"position_ids", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a464[] = {{"interleaved", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"num_heads", ATTRIBUTE_INT, false, false}, {"rotary_embedding_dim", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a465[] = {{"T", 0x10402, 0x0, 0x0, 0x0, false}, {"M", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a466[] = {{"signal", ARITY_SINGLE, true, 0}, {"frame_step", ARITY_SINGLE, true, 1}, {"window", ARITY_OPTIONAL, true, 0}, {"frame_length", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a467[] = {{"onesided", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaParameter const a468[] = {{"sequence_lens", ARITY_OPTIONAL, true, 0}, {"initial_state_and_scan_inputs", ARITY_VARIADIC, false, 1}};
static SchemaParameter const a469[] = {{"final_state_and_scan_outputs", ARITY_VARIADIC, false, 1}};
static SchemaAttribute const a470[] = {{"body", ATTRIBUTE_GRAPH, true, false}, {"directions", ATTRIBUTE_INTS, false, false}, {"num_scan_inputs", ATTRIBUTE_INT, true, false}};
static SchemaConstraint const a471[] = {{"I", 0x80, 0x0, 0x0, 0x0, false}, {"V", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a472[] = {{"initial_state_and_scan_inputs", ARITY_VARIADIC, false, 0}};
static SchemaParameter const a473[] = {{"final_state_and_scan_outputs", ARITY_VARIADIC, false, 0}};
static SchemaAttribute const a474[] = {{"body", ATTRIBUTE_GRAPH, true, false}, {"num_scan_inputs", ATTRIBUTE_INT, true, false}, {"scan_input_axes", ATTRIBUTE_INTS, false, false}, {"scan_input_directions", ATTRIBUTE_INTS, false, false}, {"scan_output_axes", ATTRIBUTE_INTS, false, false}, {"scan_output_directions", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a475[] = {{"V", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a476[] = {{"V", 0x1fffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a477[] = {{"V", 0x1ffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a478[] = {{"V", 0x7ffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a479[] = {{"V", 0xfffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a480[] = {{"V", 0x1fffffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a481[] = {{"V", 0x7fffffe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a482[] = {{"data", ARITY_SINGLE, true, 0}, {"indices", ARITY_SINGLE, true, 1}, {"updates", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a483[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"reduction", ATTRIBUTE_STRING, false, true, 1, .strings = a88}};
static SchemaAttribute const a484[] = {{"reduction", ATTRIBUTE_STRING, false, true, 1, .strings = a88}};
static float const a485[] = {1.673200011253357f};
static float const a486[] = {1.0506999492645264f};
static SchemaAttribute const a487[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a485}, {"consumed_inputs", ATTRIBUTE_INTS, false, false}, {"gamma", ATTRIBUTE_FLOAT, false, true, 1, .floats = a486}};
static float const a488[] = {1.6732631921768188f};
static float const a489[] = {1.0507010221481323f};
static SchemaAttribute const a490[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a488}, {"gamma", ATTRIBUTE_FLOAT, false, true, 1, .floats = a489}};
static SchemaParameter const a491[] = {{"input_sequence", ARITY_SINGLE, true, 0}, {"position", ARITY_SINGLE, true, 1}};
static SchemaParameter const a492[] = {{"tensor", ARITY_SINGLE, true, 2}};
static SchemaConstraint const a493[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}, {"I", 0xc0, 0x0, 0x0, 0x0, false}, {"T", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a494[] = {{"output_sequence", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a495[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"S", 0x0, 0xfffe, 0x0, 0x0, false}};
static SchemaAttribute const a496[] = {{"dtype", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a497[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}};
static SchemaParameter const a498[] = {{"input_sequence", ARITY_SINGLE, true, 0}, {"position", ARITY_OPTIONAL, true, 1}};
static SchemaParameter const a499[] = {{"output_sequence", ARITY_SINGLE, true, 0}};
static SchemaConstraint const a500[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}, {"I", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a501[] = {{"input_sequence", ARITY_SINGLE, true, 0}, {"tensor", ARITY_SINGLE, true, 1}, {"position", ARITY_OPTIONAL, true, 2}};
static SchemaConstraint const a502[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}, {"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"I", 0xc0, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a503[] = {{"length", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a504[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a505[] = {{"input_sequence", ARITY_SINGLE, true, 0}, {"additional_inputs", ARITY_VARIADIC, false, 1}};
static SchemaParameter const a506[] = {{"out_sequence", ARITY_VARIADIC, false, 0}};
static SchemaConstraint const a507[] = {{"S", 0x0, 0xfffe, 0x0, 0x0, false}, {"V", 0xfffe, 0xfffe, 0x0, 0x0, false}};
static SchemaParameter const a508[] = {{"shape", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a509[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a510[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a511[] = {{"end", ATTRIBUTE_INT, false, false}, {"start", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaConstraint const a512[] = {{"T", 0x1ffffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a513[] = {{"T", 0x7ffffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a514[] = {{"T", 0xfffffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a515[] = {{"T", 0x1fffffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a516[] = {{"T", 0x7fffffe, 0x0, 0x0, 0x0, false}, {"T1", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a517[] = {{"bias", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"lambd", ATTRIBUTE_FLOAT, false, true, 1, .floats = a174}};
static SchemaParameter const a518[] = {{"size", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a519[] = {{"axes", ATTRIBUTE_INTS, false, false}, {"ends", ATTRIBUTE_INTS, true, false}, {"starts", ATTRIBUTE_INTS, true, false}};
static SchemaParameter const a520[] = {{"data", ARITY_SINGLE, true, 0}, {"starts", ARITY_SINGLE, true, 1}, {"ends", ARITY_SINGLE, true, 1}, {"axes", ARITY_OPTIONAL, true, 1}, {"steps", ARITY_OPTIONAL, true, 1}};
static SchemaParameter const a521[] = {{"scores", ARITY_SINGLE, true, 0}, {"labels", ARITY_SINGLE, true, 1}, {"weights", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a522[] = {{"output", ARITY_SINGLE, true, 0}, {"log_prob", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a523[] = {{"input", ARITY_SINGLE, true, 0}, {"split", ARITY_OPTIONAL, true, 0}};
static SchemaParameter const a524[] = {{"outputs...", ARITY_VARIADIC, true, 0}};
static SchemaAttribute const a525[] = {{"axis", ATTRIBUTE_INT, false, false}, {"split", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a526[] = {{"outputs", ARITY_VARIADIC, true, 0}};
static SchemaAttribute const a527[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"split", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a528[] = {{"input", ARITY_SINGLE, true, 0}, {"split", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a529[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"num_outputs", ATTRIBUTE_INT, false, false}};
static SchemaParameter const a530[] = {{"output_sequence", ARITY_SINGLE, true, 2}};
static SchemaConstraint const a531[] = {{"T", 0xfffe, 0x0, 0x0, 0x0, false}, {"I", 0xc0, 0x0, 0x0, 0x0, false}, {"S", 0x0, 0xfffe, 0x0, 0x0, false}};
static SchemaConstraint const a532[] = {{"T", 0x1fffe, 0x0, 0x0, 0x0, false}, {"I", 0xc0, 0x0, 0x0, 0x0, false}, {"S", 0x0, 0x1fffe, 0x0, 0x0, false}};
static SchemaParameter const a533[] = {{"squeezed", ARITY_SINGLE, true, 0}};
static SchemaConstraint const a534[] = {{"T", 0x100, 0x0, 0x0, 0x0, false}};
static const char * const a535[] = {"NONE"};
static SchemaAttribute const a536[] = {{"case_change_action", ATTRIBUTE_STRING, false, true, 1, .strings = a535}, {"is_case_sensitive", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"locale", ATTRIBUTE_STRING, false, false}, {"stopwords", ATTRIBUTE_STRINGS, false, false}};
static SchemaConstraint const a537[] = {{"tensor(string)", 0x100, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a538[] = {{"Y", ARITY_SINGLE, true, 1}, {"Z", ARITY_SINGLE, true, 2}};
static SchemaAttribute const a539[] = {{"delimiter", ATTRIBUTE_STRING, false, false}, {"maxsplit", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a540[] = {{"T1", 0x100, 0x0, 0x0, 0x0, false}, {"T2", 0x100, 0x0, 0x0, 0x0, false}, {"T3", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a541[] = {{"sum", ARITY_SINGLE, true, 0}};
static int64_t const a542[] = {-2};
static SchemaParameter const a543[] = {{"past_cache", ARITY_SINGLE, true, 0}, {"update", ARITY_SINGLE, true, 0}, {"write_indices", ARITY_OPTIONAL, true, 1}};
static SchemaParameter const a544[] = {{"present_cache", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a545[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a542}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a232}};
static SchemaAttribute const a546[] = {{"max_gram_length", ATTRIBUTE_INT, true, false}, {"max_skip_count", ATTRIBUTE_INT, true, false}, {"min_gram_length", ATTRIBUTE_INT, true, false}, {"mode", ATTRIBUTE_STRING, true, false}, {"ngram_counts", ATTRIBUTE_INTS, true, false}, {"ngram_indexes", ATTRIBUTE_INTS, true, false}, {"pool_int64s", ATTRIBUTE_INTS, false, false}, {"pool_strings", ATTRIBUTE_STRINGS, false, false}, {"weights", ATTRIBUTE_FLOATS, false, false}};
static SchemaConstraint const a547[] = {{"T", 0x1c0, 0x0, 0x0, 0x0, false}, {"T1", 0x2, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a548[] = {{"input", ARITY_SINGLE, true, 0}, {"tiles", ARITY_SINGLE, true, 0}, {"axis", ARITY_SINGLE, true, 0}};
static SchemaParameter const a549[] = {{"input", ARITY_SINGLE, true, 0}, {"repeats", ARITY_SINGLE, true, 1}};
static SchemaParameter const a550[] = {{"Values", ARITY_SINGLE, true, 0}, {"Indices", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a551[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"k", ATTRIBUTE_INT, true, false}};
static SchemaParameter const a552[] = {{"X", ARITY_SINGLE, true, 0}, {"K", ARITY_SINGLE, true, 1}};
static SchemaParameter const a553[] = {{"Values", ARITY_SINGLE, true, 0}, {"Indices", ARITY_SINGLE, true, 2}};
static SchemaConstraint const a554[] = {{"T", 0xc02, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a555[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"largest", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"sorted", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a556[] = {{"T", 0x3cfe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a557[] = {{"T", 0x13cfe, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"I", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a558[] = {{"transposed", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a559[] = {{"perm", ATTRIBUTE_INTS, false, false}};
static SchemaParameter const a560[] = {{"input", ARITY_SINGLE, true, 0}, {"k", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a561[] = {{"upper", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaParameter const a562[] = {{"Y", ARITY_SINGLE, true, 0}, {"indices", ARITY_OPTIONAL, true, 1}, {"inverse_indices", ARITY_OPTIONAL, true, 1}, {"counts", ARITY_OPTIONAL, true, 1}};
static SchemaAttribute const a563[] = {{"axis", ATTRIBUTE_INT, false, false}, {"sorted", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaParameter const a564[] = {{"X", ARITY_SINGLE, true, 0}, {"count", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a565[] = {{"axis", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"bits", ATTRIBUTE_INT, false, false}, {"group_size", ATTRIBUTE_INT, false, false}, {"radix", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a566[] = {{"TStorage", 0x1004, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}, {"T", 0x4, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a567[] = {{"expanded", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a568[] = {{"axes", ATTRIBUTE_INTS, true, false}};
static SchemaParameter const a569[] = {{"data", ARITY_SINGLE, true, 0}, {"axes", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a570[] = {{"height_scale", ATTRIBUTE_FLOAT, true, false}, {"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a443}, {"width_scale", ATTRIBUTE_FLOAT, true, false}};
static SchemaConstraint const a571[] = {{"T", 0xec2, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a572[] = {{"mode", ATTRIBUTE_STRING, false, true, 1, .strings = a443}, {"scales", ATTRIBUTE_FLOATS, true, false}};
static SchemaParameter const a573[] = {{"condition", ARITY_SINGLE, true, 0}, {"X", ARITY_SINGLE, true, 1}, {"Y", ARITY_SINGLE, true, 1}};
static SchemaConstraint const a574[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"T", 0xfffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a575[] = {{"B", 0x200, 0x0, 0x0, 0x0, false}, {"T", 0x1fffe, 0x0, 0x0, 0x0, false}};
static SchemaConstraint const a576[] = {{"T", 0x9c2, 0x0, 0x0, 0x0, false}, {"tensor(int64)", 0x80, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a577[] = {{"threshold", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}};
static SchemaConstraint const a578[] = {{"T", 0x8c2, 0x0, 0x0, 0x0, false}};
static const char * const a579[] = {"TO_FLOAT"};
static const char * const a580[] = {"DENSE"};
static SchemaAttribute const a581[] = {{"cast_to", ATTRIBUTE_STRING, false, true, 1, .strings = a579}, {"map_form", ATTRIBUTE_STRING, false, true, 1, .strings = a580}, {"max_map", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a582[] = {{"T1", 0x0, 0x0, 0x0, 0x0, true}, {"T2", 0x182, 0x0, 0x0, 0x0, false}};
static const char * const a583[] = {"_Unused"};
static SchemaAttribute const a584[] = {{"cats_int64s", ATTRIBUTE_INTS, false, false}, {"cats_strings", ATTRIBUTE_STRINGS, false, false}, {"default_int64", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"default_string", ATTRIBUTE_STRING, false, true, 1, .strings = a583}};
static SchemaConstraint const a585[] = {{"T1", 0x180, 0x0, 0x0, 0x0, false}, {"T2", 0x180, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a586[] = {{"int64_vocabulary", ATTRIBUTE_INTS, false, false}, {"string_vocabulary", ATTRIBUTE_STRINGS, false, false}};
static SchemaConstraint const a587[] = {{"T1", 0x0, 0x0, 0x0, 0x0, true}, {"T2", 0x982, 0x0, 0x0, 0x0, false}};
static SchemaParameter const a588[] = {{"X", ARITY_VARIADIC, true, 0}};
static SchemaAttribute const a589[] = {{"inputdimensions", ATTRIBUTE_INTS, false, false}};
static SchemaConstraint const a590[] = {{"T1", 0x8c2, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a591[] = {{"imputed_value_floats", ATTRIBUTE_FLOATS, false, false}, {"imputed_value_int64s", ATTRIBUTE_INTS, false, false}, {"replaced_value_float", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"replaced_value_int64", ATTRIBUTE_INT, false, true, 1, .ints = a9}};
static SchemaAttribute const a592[] = {{"classes_strings", ATTRIBUTE_STRINGS, false, false}, {"default_int64", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"default_string", ATTRIBUTE_STRING, false, true, 1, .strings = a583}};
static float const a593[] = {-0.0f};
static SchemaAttribute const a594[] = {{"default_float", ATTRIBUTE_FLOAT, false, true, 1, .floats = a593}, {"default_int64", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"default_string", ATTRIBUTE_STRING, false, true, 1, .strings = a583}, {"keys_floats", ATTRIBUTE_FLOATS, false, false}, {"keys_int64s", ATTRIBUTE_INTS, false, false}, {"keys_strings", ATTRIBUTE_STRINGS, false, false}, {"values_floats", ATTRIBUTE_FLOATS, false, false}, {"values_int64s", ATTRIBUTE_INTS, false, false}, {"values_strings", ATTRIBUTE_STRINGS, false, false}};
static SchemaConstraint const a595[] = {{"T1", 0x182, 0x0, 0x0, 0x0, false}, {"T2", 0x182, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a596[] = {{"default_float", ATTRIBUTE_FLOAT, false, true, 1, .floats = a593}, {"default_int64", ATTRIBUTE_INT, false, true, 1, .ints = a36}, {"default_string", ATTRIBUTE_STRING, false, true, 1, .strings = a583}, {"default_tensor", ATTRIBUTE_TENSOR, false, false}, {"keys_floats", ATTRIBUTE_FLOATS, false, false}, {"keys_int64s", ATTRIBUTE_INTS, false, false}, {"keys_strings", ATTRIBUTE_STRINGS, false, false}, {"keys_tensor", ATTRIBUTE_TENSOR, false, false}, {"values_floats", ATTRIBUTE_FLOATS, false, false}, {"values_int64s", ATTRIBUTE_INTS, false, false}, {"values_strings", ATTRIBUTE_STRINGS, false, false}, {"values_tensor", ATTRIBUTE_TENSOR, false, false}};
static SchemaConstraint const a597[] = {{"T1", 0x9e2, 0x0, 0x0, 0x0, false}, {"T2", 0x9e2, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a598[] = {{"classlabels_ints", ATTRIBUTE_INTS, false, false}, {"classlabels_strings", ATTRIBUTE_STRINGS, false, false}, {"coefficients", ATTRIBUTE_FLOATS, true, false}, {"intercepts", ATTRIBUTE_FLOATS, false, false}, {"multi_class", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}};
static SchemaConstraint const a599[] = {{"T1", 0x8c2, 0x0, 0x0, 0x0, false}, {"T2", 0x180, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static SchemaAttribute const a600[] = {{"coefficients", ATTRIBUTE_FLOATS, false, false}, {"intercepts", ATTRIBUTE_FLOATS, false, false}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}, {"targets", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a601[] = {{"T", 0x8c2, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static const char * const a602[] = {"MAX"};
static SchemaAttribute const a603[] = {{"norm", ATTRIBUTE_STRING, false, true, 1, .strings = a602}};
static SchemaAttribute const a604[] = {{"cats_int64s", ATTRIBUTE_INTS, false, false}, {"cats_strings", ATTRIBUTE_STRINGS, false, false}, {"zeros", ATTRIBUTE_INT, false, true, 1, .ints = a22}};
static SchemaConstraint const a605[] = {{"T", 0x9c2, 0x0, 0x0, 0x0, false}, {"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}};
static const char * const a606[] = {"LINEAR"};
static SchemaAttribute const a607[] = {{"classlabels_ints", ATTRIBUTE_INTS, false, false}, {"classlabels_strings", ATTRIBUTE_STRINGS, false, false}, {"coefficients", ATTRIBUTE_FLOATS, false, false}, {"kernel_params", ATTRIBUTE_FLOATS, false, false}, {"kernel_type", ATTRIBUTE_STRING, false, true, 1, .strings = a606}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}, {"prob_a", ATTRIBUTE_FLOATS, false, false}, {"prob_b", ATTRIBUTE_FLOATS, false, false}, {"rho", ATTRIBUTE_FLOATS, false, false}, {"support_vectors", ATTRIBUTE_FLOATS, false, false}, {"vectors_per_class", ATTRIBUTE_INTS, false, false}};
static SchemaAttribute const a608[] = {{"coefficients", ATTRIBUTE_FLOATS, false, false}, {"kernel_params", ATTRIBUTE_FLOATS, false, false}, {"kernel_type", ATTRIBUTE_STRING, false, true, 1, .strings = a606}, {"n_supports", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"one_class", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}, {"rho", ATTRIBUTE_FLOATS, false, false}, {"support_vectors", ATTRIBUTE_FLOATS, false, false}};
static SchemaAttribute const a609[] = {{"offset", ATTRIBUTE_FLOATS, false, false}, {"scale", ATTRIBUTE_FLOATS, false, false}};
static SchemaAttribute const a610[] = {{"aggregate_function", ATTRIBUTE_INT, false, true, 1, .ints = a22}, {"leaf_targetids", ATTRIBUTE_INTS, true, false}, {"leaf_weights", ATTRIBUTE_TENSOR, true, false}, {"membership_values", ATTRIBUTE_TENSOR, false, false}, {"n_targets", ATTRIBUTE_INT, false, false}, {"nodes_falseleafs", ATTRIBUTE_INTS, true, false}, {"nodes_falsenodeids", ATTRIBUTE_INTS, true, false}, {"nodes_featureids", ATTRIBUTE_INTS, true, false}, {"nodes_hitrates", ATTRIBUTE_TENSOR, false, false}, {"nodes_missing_value_tracks_true", ATTRIBUTE_INTS, false, false}, {"nodes_modes", ATTRIBUTE_TENSOR, true, false}, {"nodes_splits", ATTRIBUTE_TENSOR, true, false}, {"nodes_trueleafs", ATTRIBUTE_INTS, true, false}, {"nodes_truenodeids", ATTRIBUTE_INTS, true, false}, {"post_transform", ATTRIBUTE_INT, false, true, 1, .ints = a9}, {"tree_roots", ATTRIBUTE_INTS, true, false}};
static SchemaAttribute const a611[] = {{"base_values", ATTRIBUTE_FLOATS, false, false}, {"class_ids", ATTRIBUTE_INTS, false, false}, {"class_nodeids", ATTRIBUTE_INTS, false, false}, {"class_treeids", ATTRIBUTE_INTS, false, false}, {"class_weights", ATTRIBUTE_FLOATS, false, false}, {"classlabels_int64s", ATTRIBUTE_INTS, false, false}, {"classlabels_strings", ATTRIBUTE_STRINGS, false, false}, {"nodes_falsenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_featureids", ATTRIBUTE_INTS, false, false}, {"nodes_hitrates", ATTRIBUTE_FLOATS, false, false}, {"nodes_missing_value_tracks_true", ATTRIBUTE_INTS, false, false}, {"nodes_modes", ATTRIBUTE_STRINGS, false, false}, {"nodes_nodeids", ATTRIBUTE_INTS, false, false}, {"nodes_treeids", ATTRIBUTE_INTS, false, false}, {"nodes_truenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_values", ATTRIBUTE_FLOATS, false, false}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}};
static SchemaAttribute const a612[] = {{"base_values", ATTRIBUTE_FLOATS, false, false}, {"base_values_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"class_ids", ATTRIBUTE_INTS, false, false}, {"class_nodeids", ATTRIBUTE_INTS, false, false}, {"class_treeids", ATTRIBUTE_INTS, false, false}, {"class_weights", ATTRIBUTE_FLOATS, false, false}, {"class_weights_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"classlabels_int64s", ATTRIBUTE_INTS, false, false}, {"classlabels_strings", ATTRIBUTE_STRINGS, false, false}, {"nodes_falsenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_featureids", ATTRIBUTE_INTS, false, false}, {"nodes_hitrates", ATTRIBUTE_FLOATS, false, false}, {"nodes_hitrates_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"nodes_missing_value_tracks_true", ATTRIBUTE_INTS, false, false}, {"nodes_modes", ATTRIBUTE_STRINGS, false, false}, {"nodes_nodeids", ATTRIBUTE_INTS, false, false}, {"nodes_treeids", ATTRIBUTE_INTS, false, false}, {"nodes_truenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_values", ATTRIBUTE_FLOATS, false, false}, {"nodes_values_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}};
static const char * const a613[] = {"SUM"};
static SchemaAttribute const a614[] = {{"aggregate_function", ATTRIBUTE_STRING, false, true, 1, .strings = a613}, {"base_values", ATTRIBUTE_FLOATS, false, false}, {"n_targets", ATTRIBUTE_INT, false, false}, {"nodes_falsenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_featureids", ATTRIBUTE_INTS, false, false}, {"nodes_hitrates", ATTRIBUTE_FLOATS, false, false}, {"nodes_missing_value_tracks_true", ATTRIBUTE_INTS, false, false}, {"nodes_modes", ATTRIBUTE_STRINGS, false, false}, {"nodes_nodeids", ATTRIBUTE_INTS, false, false}, {"nodes_treeids", ATTRIBUTE_INTS, false, false}, {"nodes_truenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_values", ATTRIBUTE_FLOATS, false, false}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}, {"target_ids", ATTRIBUTE_INTS, false, false}, {"target_nodeids", ATTRIBUTE_INTS, false, false}, {"target_treeids", ATTRIBUTE_INTS, false, false}, {"target_weights", ATTRIBUTE_FLOATS, false, false}};
static SchemaAttribute const a615[] = {{"aggregate_function", ATTRIBUTE_STRING, false, true, 1, .strings = a613}, {"base_values", ATTRIBUTE_FLOATS, false, false}, {"base_values_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"n_targets", ATTRIBUTE_INT, false, false}, {"nodes_falsenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_featureids", ATTRIBUTE_INTS, false, false}, {"nodes_hitrates", ATTRIBUTE_FLOATS, false, false}, {"nodes_hitrates_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"nodes_missing_value_tracks_true", ATTRIBUTE_INTS, false, false}, {"nodes_modes", ATTRIBUTE_STRINGS, false, false}, {"nodes_nodeids", ATTRIBUTE_INTS, false, false}, {"nodes_treeids", ATTRIBUTE_INTS, false, false}, {"nodes_truenodeids", ATTRIBUTE_INTS, false, false}, {"nodes_values", ATTRIBUTE_FLOATS, false, false}, {"nodes_values_as_tensor", ATTRIBUTE_TENSOR, false, false}, {"post_transform", ATTRIBUTE_STRING, false, true, 1, .strings = a535}, {"target_ids", ATTRIBUTE_INTS, false, false}, {"target_nodeids", ATTRIBUTE_INTS, false, false}, {"target_treeids", ATTRIBUTE_INTS, false, false}, {"target_weights", ATTRIBUTE_FLOATS, false, false}, {"target_weights_as_tensor", ATTRIBUTE_TENSOR, false, false}};
static SchemaParameter const a616[] = {{"Z", ARITY_SINGLE, true, 1}};
static SchemaAttribute const a617[] = {{"classlabels_int64s", ATTRIBUTE_INTS, false, false}, {"classlabels_strings", ATTRIBUTE_STRINGS, false, false}};
static SchemaConstraint const a618[] = {{"tensor(float)", 0x2, 0x0, 0x0, 0x0, false}, {"T", 0x0, 0x0, 0x0, 0x0, true}};
static SchemaParameter const a619[] = {{"Q", ARITY_SINGLE, true, 0}, {"K", ARITY_SINGLE, true, 0}, {"V", ARITY_SINGLE, true, 0}};
static SchemaAttribute const a620[] = {{"prob_mod", ATTRIBUTE_GRAPH, false, false}, {"scale", ATTRIBUTE_FLOAT, false, false}, {"score_mod", ATTRIBUTE_GRAPH, false, false}, {"softmax_precision", ATTRIBUTE_INT, false, false}};
static SchemaConstraint const a621[] = {{"T1", 0x10c02, 0x0, 0x0, 0x0, false}};
static float const a622[] = {9.999999974752427e-07f};
static SchemaParameter const a623[] = {{"R", ARITY_SINGLE, true, 0}, {"T", ARITY_SINGLE, true, 1}, {"inputs", ARITY_VARIADIC, false, 2}};
static SchemaParameter const a624[] = {{"outputs", ARITY_VARIADIC, false, 2}};
static SchemaAttribute const a625[] = {{"decay_factor", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a622}, {"norm_coefficient", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}};
static SchemaConstraint const a626[] = {{"T1", 0x802, 0x0, 0x0, 0x0, false}, {"T2", 0x80, 0x0, 0x0, 0x0, false}, {"T3", 0x802, 0x0, 0x0, 0x0, false}};
static float const a627[] = {0.9990000128746033f};
static SchemaAttribute const a628[] = {{"alpha", ATTRIBUTE_FLOAT, false, true, 1, .floats = a44}, {"beta", ATTRIBUTE_FLOAT, false, true, 1, .floats = a627}, {"epsilon", ATTRIBUTE_FLOAT, false, true, 1, .floats = a622}, {"norm_coefficient", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}, {"norm_coefficient_post", ATTRIBUTE_FLOAT, false, true, 1, .floats = a29}};
static SchemaParameter const a629[] = {{"Inputs", ARITY_VARIADIC, false, 0}};
static SchemaParameter const a630[] = {{"Outputs", ARITY_VARIADIC, false, 1}};
static SchemaAttribute const a631[] = {{"xs", ATTRIBUTE_STRINGS, true, false}, {"y", ATTRIBUTE_STRING, true, false}, {"zs", ATTRIBUTE_STRINGS, false, false}};
static SchemaAttribute const a632[] = {{"alpha", ATTRIBUTE_FLOAT, true, false}, {"beta", ATTRIBUTE_FLOAT, true, false}, {"mode", ATTRIBUTE_STRING, true, false}, {"norm_coefficient", ATTRIBUTE_FLOAT, true, false}};

static const Schema SCHEMAS[] = {
    {"", "Abs", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Abs", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a4, 1},
    {"", "Abs", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a5, 1},
    {"", "Acos", 7, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Acos", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Acosh", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Acosh", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Add", 1, false, 2, 2, 1, 1, a10, 2, a11, 1, a12, 3, a3, 1},
    {"", "Add", 6, false, 2, 2, 1, 1, a10, 2, a11, 1, a13, 2, a14, 1},
    {"", "Add", 7, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a14, 1},
    {"", "Add", 13, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a15, 1},
    {"", "Add", 14, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a5, 1},
    {"", "AffineGrid", 20, false, 2, 2, 1, 1, a16, 2, a17, 1, a18, 1, a19, 2},
    {"", "And", 1, false, 2, 2, 1, 1, a10, 2, a20, 1, a13, 2, a21, 2},
    {"", "And", 7, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a21, 2},
    {"", "ArgMax", 1, false, 1, 1, 1, 1, a23, 1, a24, 1, a25, 2, a26, 2},
    {"", "ArgMax", 11, false, 1, 1, 1, 1, a23, 1, a24, 1, a25, 2, a26, 2},
    {"", "ArgMax", 12, false, 1, 1, 1, 1, a23, 1, a24, 1, a27, 3, a26, 2},
    {"", "ArgMax", 13, false, 1, 1, 1, 1, a23, 1, a24, 1, a27, 3, a28, 2},
    {"", "ArgMin", 1, false, 1, 1, 1, 1, a23, 1, a24, 1, a25, 2, a26, 2},
    {"", "ArgMin", 11, false, 1, 1, 1, 1, a23, 1, a24, 1, a25, 2, a26, 2},
    {"", "ArgMin", 12, false, 1, 1, 1, 1, a23, 1, a24, 1, a27, 3, a26, 2},
    {"", "ArgMin", 13, false, 1, 1, 1, 1, a23, 1, a24, 1, a27, 3, a28, 2},
    {"", "Asin", 7, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Asin", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Asinh", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Asinh", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Atan", 7, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Atan", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Atanh", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Atanh", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Attention", 23, false, 3, 6, 1, 4, a30, 6, a31, 4, a32, 7, a33, 3},
    {"", "Attention", 24, false, 3, 7, 1, 4, a34, 7, a31, 4, a32, 7, a35, 4},
    {"", "Attention", 25, false, 3, 7, 1, 4, a34, 7, a31, 4, a37, 9, a35, 4},
    {"", "AveragePool", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a39, 4, a3, 1},
    {"", "AveragePool", 7, false, 1, 1, 1, 1, a0, 1, a1, 1, a40, 5, a3, 1},
    {"", "AveragePool", 10, false, 1, 1, 1, 1, a0, 1, a1, 1, a41, 6, a3, 1},
    {"", "AveragePool", 11, false, 1, 1, 1, 1, a0, 1, a1, 1, a41, 6, a3, 1},
    {"", "AveragePool", 19, false, 1, 1, 1, 1, a0, 1, a1, 1, a42, 7, a3, 1},
    {"", "AveragePool", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a42, 7, a8, 1},
    {"", "BatchNormalization", 1, false, 5, 5, 1, 5, a45, 5, a46, 5, a47, 5, a3, 1},
    {"", "BatchNormalization", 6, false, 5, 5, 1, 5, a45, 5, a46, 5, a48, 4, a3, 1},
    {"", "BatchNormalization", 7, false, 5, 5, 1, 5, a45, 5, a46, 5, a49, 3, a3, 1},
    {"", "BatchNormalization", 9, false, 5, 5, 1, 5, a45, 5, a46, 5, a50, 2, a3, 1},
    {"", "BatchNormalization", 14, false, 5, 5, 1, 3, a51, 5, a52, 3, a53, 3, a54, 2},
    {"", "BatchNormalization", 15, false, 5, 5, 1, 3, a55, 5, a56, 3, a53, 3, a57, 3},
    {"", "Bernoulli", 15, false, 1, 1, 1, 1, a6, 1, a58, 1, a59, 2, a60, 2},
    {"", "Bernoulli", 22, false, 1, 1, 1, 1, a6, 1, a58, 1, a59, 2, a61, 2},
    {"", "BitCast", 26, false, 1, 1, 1, 1, a6, 1, a58, 1, a62, 1, a63, 2},
    {"", "BitShift", 11, false, 2, 2, 1, 1, a64, 2, a65, 1, a66, 1, a67, 1},
    {"", "BitShift", 28, false, 2, 2, 1, 1, a64, 2, a65, 1, a66, 1, a68, 1},
    {"", "BitwiseAnd", 18, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a68, 1},
    {"", "BitwiseNot", 18, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a68, 1},
    {"", "BitwiseOr", 18, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a68, 1},
    {"", "BitwiseXor", 18, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a68, 1},
    {"", "BlackmanWindow", 17, false, 1, 1, 1, 1, a69, 1, a58, 1, a70, 2, a71, 2},
    {"", "Cast", 1, false, 1, 1, 1, 1, a6, 1, a58, 1, a72, 1, a73, 2},
    {"", "Cast", 6, false, 1, 1, 1, 1, a6, 1, a58, 1, a62, 1, a73, 2},
    {"", "Cast", 9, false, 1, 1, 1, 1, a6, 1, a58, 1, a62, 1, a74, 2},
    {"", "Cast", 13, false, 1, 1, 1, 1, a6, 1, a58, 1, a62, 1, a75, 2},
    {"", "Cast", 19, false, 1, 1, 1, 1, a6, 1, a58, 1, a76, 2, a77, 2},
    {"", "Cast", 21, false, 1, 1, 1, 1, a6, 1, a58, 1, a76, 2, a78, 2},
    {"", "Cast", 23, false, 1, 1, 1, 1, a6, 1, a58, 1, a76, 2, a79, 2},
    {"", "Cast", 24, false, 1, 1, 1, 1, a6, 1, a58, 1, a81, 3, a82, 2},
    {"", "Cast", 25, false, 1, 1, 1, 1, a6, 1, a58, 1, a81, 3, a83, 2},
    {"", "Cast", 28, false, 1, 1, 1, 1, a6, 1, a58, 1, a81, 3, a84, 2},
    {"", "CastLike", 15, false, 2, 2, 1, 1, a85, 2, a58, 1, NULL, 0, a75, 2},
    {"", "CastLike", 19, false, 2, 2, 1, 1, a85, 2, a58, 1, a86, 1, a77, 2},
    {"", "CastLike", 21, false, 2, 2, 1, 1, a85, 2, a58, 1, a86, 1, a78, 2},
    {"", "CastLike", 23, false, 2, 2, 1, 1, a85, 2, a58, 1, a86, 1, a79, 2},
    {"", "CastLike", 24, false, 2, 2, 1, 1, a85, 2, a58, 1, a87, 2, a82, 2},
    {"", "CastLike", 25, false, 2, 2, 1, 1, a85, 2, a58, 1, a87, 2, a83, 2},
    {"", "CausalConvWithState", 27, false, 2, 4, 2, 2, a89, 4, a90, 2, a91, 1, a92, 1},
    {"", "CausalConvWithState", 29, false, 2, 4, 2, 2, a89, 4, a90, 2, a93, 2, a92, 1},
    {"", "Ceil", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Ceil", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Ceil", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Celu", 12, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a96, 1},
    {"", "Celu", 28, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a8, 1},
    {"", "CenterCropPad", 18, false, 2, 2, 1, 1, a97, 2, a98, 1, a99, 1, a100, 2},
    {"", "Clip", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a101, 3, a3, 1},
    {"", "Clip", 6, false, 1, 1, 1, 1, a6, 1, a7, 1, a104, 2, a3, 1},
    {"", "Clip", 11, false, 1, 3, 1, 1, a105, 3, a7, 1, NULL, 0, a3, 1},
    {"", "Clip", 12, false, 1, 3, 1, 1, a105, 3, a7, 1, NULL, 0, a4, 1},
    {"", "Clip", 13, false, 1, 3, 1, 1, a105, 3, a7, 1, NULL, 0, a5, 1},
    {"", "Col2Im", 18, false, 3, 3, 1, 1, a106, 3, a7, 1, a107, 3, a108, 2},
    {"", "Compress", 9, false, 2, 2, 1, 1, a109, 2, a7, 1, a110, 1, a111, 2},
    {"", "Compress", 11, false, 2, 2, 1, 1, a109, 2, a7, 1, a110, 1, a111, 2},
    {"", "Compress", 28, false, 2, 2, 1, 1, a109, 2, a7, 1, a110, 1, a112, 2},
    {"", "Concat", 1, false, 1, INT_MAX, 1, 1, a113, 1, a114, 1, a110, 1, a3, 1},
    {"", "Concat", 4, false, 1, INT_MAX, 1, 1, a113, 1, a114, 1, a115, 1, a116, 1},
    {"", "Concat", 11, false, 1, INT_MAX, 1, 1, a113, 1, a114, 1, a115, 1, a116, 1},
    {"", "Concat", 13, false, 1, INT_MAX, 1, 1, a113, 1, a114, 1, a115, 1, a117, 1},
    {"", "ConcatFromSequence", 11, false, 1, 1, 1, 1, a118, 1, a119, 1, a120, 2, a121, 2},
    {"", "Constant", 1, false, 0, 0, 1, 1, NULL, 0, a7, 1, a122, 1, a3, 1},
    {"", "Constant", 9, false, 0, 0, 1, 1, NULL, 0, a7, 1, a122, 1, a116, 1},
    {"", "Constant", 11, false, 0, 0, 1, 1, NULL, 0, a7, 1, a123, 2, a116, 1},
    {"", "Constant", 12, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a116, 1},
    {"", "Constant", 13, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a117, 1},
    {"", "Constant", 19, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a125, 1},
    {"", "Constant", 21, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a126, 1},
    {"", "Constant", 23, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a127, 1},
    {"", "Constant", 24, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a128, 1},
    {"", "Constant", 25, false, 0, 0, 1, 1, NULL, 0, a7, 1, a124, 8, a129, 1},
    {"", "ConstantOfShape", 9, false, 1, 1, 1, 1, a6, 1, a58, 1, a130, 1, a131, 2},
    {"", "ConstantOfShape", 20, false, 1, 1, 1, 1, a6, 1, a58, 1, a130, 1, a132, 2},
    {"", "ConstantOfShape", 21, false, 1, 1, 1, 1, a6, 1, a58, 1, a130, 1, a133, 2},
    {"", "ConstantOfShape", 23, false, 1, 1, 1, 1, a6, 1, a58, 1, a130, 1, a134, 2},
    {"", "ConstantOfShape", 24, false, 1, 1, 1, 1, a6, 1, a58, 1, a130, 1, a135, 2},
    {"", "ConstantOfShape", 25, false, 1, 1, 1, 1, a6, 1, a58, 1, a130, 1, a136, 2},
    {"", "Conv", 1, false, 2, 3, 1, 1, a137, 3, a1, 1, a138, 6, a3, 1},
    {"", "Conv", 11, false, 2, 3, 1, 1, a137, 3, a1, 1, a138, 6, a3, 1},
    {"", "Conv", 22, false, 2, 3, 1, 1, a137, 3, a1, 1, a138, 6, a8, 1},
    {"", "ConvInteger", 10, false, 2, 4, 1, 1, a139, 4, a140, 1, a138, 6, a141, 3},
    {"", "ConvTranspose", 1, false, 2, 3, 1, 1, a137, 3, a1, 1, a142, 8, a3, 1},
    {"", "ConvTranspose", 11, false, 2, 3, 1, 1, a137, 3, a1, 1, a142, 8, a3, 1},
    {"", "ConvTranspose", 22, false, 2, 3, 1, 1, a137, 3, a1, 1, a142, 8, a8, 1},
    {"", "Cos", 7, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Cos", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Cosh", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Cosh", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "CumProd", 26, false, 2, 2, 1, 1, a143, 2, a144, 1, a145, 2, a146, 2},
    {"", "CumSum", 11, false, 2, 2, 1, 1, a143, 2, a144, 1, a145, 2, a147, 2},
    {"", "CumSum", 14, false, 2, 2, 1, 1, a143, 2, a144, 1, a145, 2, a146, 2},
    {"", "DFT", 17, false, 1, 2, 1, 1, a148, 2, a7, 1, a149, 3, a150, 2},
    {"", "DFT", 20, false, 1, 3, 1, 1, a151, 3, a7, 1, a152, 2, a153, 3},
    {"", "DeformConv", 19, false, 3, 5, 1, 1, a154, 5, a1, 1, a155, 6, a3, 1},
    {"", "DeformConv", 22, false, 3, 5, 1, 1, a154, 5, a1, 1, a155, 6, a8, 1},
    {"", "DepthToSpace", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a156, 1, a116, 1},
    {"", "DepthToSpace", 11, false, 1, 1, 1, 1, a6, 1, a7, 1, a158, 2, a116, 1},
    {"", "DepthToSpace", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, a158, 2, a117, 1},
    {"", "DepthToSpace", 28, false, 1, 1, 1, 1, a6, 1, a7, 1, a158, 2, a117, 1},
    {"", "DequantizeLinear", 10, false, 2, 3, 1, 1, a159, 3, a160, 1, NULL, 0, a161, 2},
    {"", "DequantizeLinear", 13, false, 2, 3, 1, 1, a159, 3, a160, 1, a162, 1, a161, 2},
    {"", "DequantizeLinear", 19, false, 2, 3, 1, 1, a159, 3, a160, 1, a162, 1, a163, 2},
    {"", "DequantizeLinear", 21, false, 2, 3, 1, 1, a159, 3, a160, 1, a164, 2, a165, 2},
    {"", "DequantizeLinear", 23, false, 2, 3, 1, 1, a159, 3, a140, 1, a166, 3, a167, 3},
    {"", "DequantizeLinear", 24, false, 2, 3, 1, 1, a159, 3, a140, 1, a166, 3, a168, 3},
    {"", "DequantizeLinear", 25, false, 2, 3, 1, 1, a159, 3, a140, 1, a166, 3, a169, 3},
    {"", "DequantizeLinear", 28, false, 2, 3, 1, 1, a159, 3, a140, 1, a166, 3, a170, 3},
    {"", "DequantizePacked", 29, false, 1, 1, 1, 1, a171, 1, a160, 1, a172, 3, a173, 2},
    {"", "Det", 11, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Det", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Div", 1, false, 2, 2, 1, 1, a10, 2, a11, 1, a12, 3, a3, 1},
    {"", "Div", 6, false, 2, 2, 1, 1, a10, 2, a11, 1, a13, 2, a14, 1},
    {"", "Div", 7, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a14, 1},
    {"", "Div", 13, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a15, 1},
    {"", "Div", 14, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a5, 1},
    {"", "Dropout", 1, false, 1, 1, 1, 2, a23, 1, a175, 2, a176, 3, a3, 1},
    {"", "Dropout", 6, false, 1, 1, 1, 2, a23, 1, a175, 2, a177, 2, a3, 1},
    {"", "Dropout", 7, false, 1, 1, 1, 2, a23, 1, a175, 2, a178, 1, a3, 1},
    {"", "Dropout", 10, false, 1, 1, 1, 2, a23, 1, a179, 2, a178, 1, a180, 2},
    {"", "Dropout", 12, false, 1, 3, 1, 2, a181, 3, a182, 2, a183, 1, a184, 3},
    {"", "Dropout", 13, false, 1, 3, 1, 2, a181, 3, a182, 2, a183, 1, a185, 3},
    {"", "Dropout", 22, false, 1, 3, 1, 2, a181, 3, a182, 2, a183, 1, a186, 3},
    {"", "DynamicQuantizeLinear", 11, false, 1, 1, 3, 3, a171, 1, a187, 3, NULL, 0, a188, 3},
    {"", "Einsum", 12, false, 1, INT_MAX, 1, 1, a189, 1, a190, 1, a191, 1, a4, 1},
    {"", "Einsum", 28, false, 1, INT_MAX, 1, 1, a189, 1, a190, 1, a191, 1, a5, 1},
    {"", "Elu", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a192, 2, a3, 1},
    {"", "Elu", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a3, 1},
    {"", "Elu", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a8, 1},
    {"", "Equal", 1, false, 2, 2, 1, 1, a10, 2, a20, 1, a13, 2, a193, 2},
    {"", "Equal", 7, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a193, 2},
    {"", "Equal", 11, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a194, 2},
    {"", "Equal", 13, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a195, 2},
    {"", "Equal", 19, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a196, 2},
    {"", "Erf", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a4, 1},
    {"", "Erf", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Exp", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a2, 1, a3, 1},
    {"", "Exp", 6, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Exp", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Expand", 8, false, 2, 2, 1, 1, a197, 2, a7, 1, NULL, 0, a198, 2},
    {"", "Expand", 13, false, 2, 2, 1, 1, a197, 2, a7, 1, NULL, 0, a108, 2},
    {"", "Expm1", 29, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "EyeLike", 9, false, 1, 1, 1, 1, a6, 1, a58, 1, a199, 2, a73, 2},
    {"", "EyeLike", 22, false, 1, 1, 1, 1, a6, 1, a58, 1, a199, 2, a200, 2},
    {"", "Flatten", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "Flatten", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a116, 1},
    {"", "Flatten", 11, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a116, 1},
    {"", "Flatten", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a117, 1},
    {"", "Flatten", 21, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a126, 1},
    {"", "Flatten", 23, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a127, 1},
    {"", "Flatten", 24, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a128, 1},
    {"", "Flatten", 25, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a129, 1},
    {"", "Floor", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Floor", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Floor", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "GRU", 1, false, 3, 6, 2, 2, a202, 6, a203, 2, a204, 7, a205, 2},
    {"", "GRU", 3, false, 3, 6, 0, 2, a202, 6, a207, 2, a208, 8, a205, 2},
    {"", "GRU", 7, false, 3, 6, 0, 2, a202, 6, a207, 2, a209, 7, a205, 2},
    {"", "GRU", 14, false, 3, 6, 0, 2, a202, 6, a207, 2, a210, 8, a205, 2},
    {"", "GRU", 22, false, 3, 6, 0, 2, a202, 6, a207, 2, a210, 8, a211, 2},
    {"", "Gather", 1, false, 2, 2, 1, 1, a212, 2, a7, 1, a213, 1, a214, 2},
    {"", "Gather", 11, false, 2, 2, 1, 1, a212, 2, a7, 1, a213, 1, a214, 2},
    {"", "Gather", 13, false, 2, 2, 1, 1, a212, 2, a7, 1, a213, 1, a100, 2},
    {"", "GatherElements", 11, false, 2, 2, 1, 1, a212, 2, a7, 1, a213, 1, a214, 2},
    {"", "GatherElements", 13, false, 2, 2, 1, 1, a212, 2, a7, 1, a213, 1, a100, 2},
    {"", "GatherND", 11, false, 2, 2, 1, 1, a212, 2, a7, 1, NULL, 0, a198, 2},
    {"", "GatherND", 12, false, 2, 2, 1, 1, a212, 2, a7, 1, a215, 1, a198, 2},
    {"", "GatherND", 13, false, 2, 2, 1, 1, a212, 2, a7, 1, a215, 1, a108, 2},
    {"", "GatherND", 29, false, 2, 2, 1, 1, a212, 2, a7, 1, a215, 1, a100, 2},
    {"", "GeGLU", 29, false, 2, 2, 1, 1, a10, 2, a1, 1, a216, 1, a8, 1},
    {"", "Gelu", 20, false, 1, 1, 1, 1, a0, 1, a1, 1, a216, 1, a8, 1},
    {"", "Gemm", 1, false, 3, 3, 1, 1, a217, 3, a1, 1, a218, 5, a3, 1},
    {"", "Gemm", 6, false, 3, 3, 1, 1, a217, 3, a1, 1, a218, 5, a3, 1},
    {"", "Gemm", 7, false, 3, 3, 1, 1, a217, 3, a1, 1, a219, 4, a3, 1},
    {"", "Gemm", 9, false, 3, 3, 1, 1, a217, 3, a1, 1, a219, 4, a14, 1},
    {"", "Gemm", 11, false, 2, 3, 1, 1, a220, 3, a1, 1, a219, 4, a14, 1},
    {"", "Gemm", 13, false, 2, 3, 1, 1, a220, 3, a1, 1, a219, 4, a15, 1},
    {"", "Gemm", 29, false, 2, 3, 1, 1, a220, 3, a1, 1, a219, 4, a15, 1},
    {"", "GlobalAveragePool", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "GlobalAveragePool", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "GlobalLpPool", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a222, 1, a3, 1},
    {"", "GlobalLpPool", 2, false, 1, 1, 1, 1, a0, 1, a1, 1, a224, 1, a3, 1},
    {"", "GlobalLpPool", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a224, 1, a8, 1},
    {"", "GlobalMaxPool", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "GlobalMaxPool", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Greater", 1, false, 2, 2, 1, 1, a10, 2, a20, 1, a13, 2, a180, 2},
    {"", "Greater", 7, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a180, 2},
    {"", "Greater", 9, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a225, 2},
    {"", "Greater", 13, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a226, 2},
    {"", "GreaterOrEqual", 12, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a225, 2},
    {"", "GreaterOrEqual", 16, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a226, 2},
    {"", "GridSample", 16, false, 2, 2, 1, 1, a229, 2, a1, 1, a230, 3, a231, 2},
    {"", "GridSample", 20, false, 2, 2, 1, 1, a229, 2, a1, 1, a233, 3, a231, 2},
    {"", "GridSample", 22, false, 2, 2, 1, 1, a229, 2, a1, 1, a233, 3, a234, 2},
    {"", "GroupNormalization", 18, true, 3, 3, 1, 1, a235, 3, a1, 1, a236, 2, a8, 1},
    {"", "GroupNormalization", 21, false, 3, 3, 1, 1, a235, 3, a1, 1, a237, 3, a8, 1},
    {"", "GroupedMatMul", 29, false, 3, 4, 1, 1, a238, 4, a7, 1, a239, 1, a240, 2},
    {"", "HammingWindow", 17, false, 1, 1, 1, 1, a69, 1, a58, 1, a70, 2, a71, 2},
    {"", "HammingWindow", 29, false, 1, 1, 1, 1, a69, 1, a58, 1, a243, 4, a71, 2},
    {"", "HannWindow", 17, false, 1, 1, 1, 1, a69, 1, a58, 1, a70, 2, a71, 2},
    {"", "HardSigmoid", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a245, 3, a3, 1},
    {"", "HardSigmoid", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, a246, 2, a3, 1},
    {"", "HardSigmoid", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a246, 2, a8, 1},
    {"", "HardSwish", 14, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "HardSwish", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Hardmax", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "Hardmax", 11, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "Hardmax", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, a247, 1, a8, 1},
    {"", "Identity", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a116, 1},
    {"", "Identity", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a117, 1},
    {"", "Identity", 14, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a248, 1},
    {"", "Identity", 16, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a249, 1},
    {"", "Identity", 19, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a250, 1},
    {"", "Identity", 21, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a251, 1},
    {"", "Identity", 23, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a252, 1},
    {"", "Identity", 24, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a253, 1},
    {"", "Identity", 25, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a254, 1},
    {"", "If", 1, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a258, 2},
    {"", "If", 11, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a258, 2},
    {"", "If", 13, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a259, 2},
    {"", "If", 16, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a260, 2},
    {"", "If", 19, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a261, 2},
    {"", "If", 21, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a262, 2},
    {"", "If", 23, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a263, 2},
    {"", "If", 24, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a264, 2},
    {"", "If", 25, false, 1, 1, 1, INT_MAX, a255, 1, a256, 1, a257, 2, a265, 2},
    {"", "ImageDecoder", 20, false, 1, 1, 1, 1, a267, 1, a268, 1, a269, 1, a270, 2},
    {"", "InstanceNormalization", 1, false, 3, 3, 1, 1, a271, 3, a7, 1, a272, 2, a3, 1},
    {"", "InstanceNormalization", 6, false, 3, 3, 1, 1, a271, 3, a7, 1, a273, 1, a3, 1},
    {"", "InstanceNormalization", 22, false, 3, 3, 1, 1, a271, 3, a7, 1, a273, 1, a8, 1},
    {"", "IsInf", 10, false, 1, 1, 1, 1, a0, 1, a274, 1, a275, 2, a276, 2},
    {"", "IsInf", 20, false, 1, 1, 1, 1, a0, 1, a274, 1, a275, 2, a277, 2},
    {"", "IsNaN", 9, false, 1, 1, 1, 1, a0, 1, a274, 1, NULL, 0, a278, 2},
    {"", "IsNaN", 13, false, 1, 1, 1, 1, a0, 1, a274, 1, NULL, 0, a279, 2},
    {"", "IsNaN", 20, false, 1, 1, 1, 1, a0, 1, a274, 1, NULL, 0, a277, 2},
    {"", "LRN", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a282, 4, a3, 1},
    {"", "LRN", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, a282, 4, a8, 1},
    {"", "LSTM", 1, false, 3, 8, 0, 3, a283, 8, a284, 3, a285, 8, a205, 2},
    {"", "LSTM", 7, false, 3, 8, 0, 3, a283, 8, a284, 3, a286, 7, a205, 2},
    {"", "LSTM", 14, false, 3, 8, 0, 3, a283, 8, a284, 3, a287, 8, a205, 2},
    {"", "LSTM", 22, false, 3, 8, 0, 3, a283, 8, a284, 3, a287, 8, a211, 2},
    {"", "LayerNormalization", 17, false, 2, 3, 1, 3, a288, 3, a289, 3, a290, 3, a291, 2},
    {"", "LeakyRelu", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a293, 2, a3, 1},
    {"", "LeakyRelu", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, a294, 1, a3, 1},
    {"", "LeakyRelu", 16, false, 1, 1, 1, 1, a0, 1, a1, 1, a294, 1, a8, 1},
    {"", "Less", 1, false, 2, 2, 1, 1, a10, 2, a20, 1, a13, 2, a180, 2},
    {"", "Less", 7, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a180, 2},
    {"", "Less", 9, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a225, 2},
    {"", "Less", 13, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a226, 2},
    {"", "LessOrEqual", 12, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a225, 2},
    {"", "LessOrEqual", 16, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a226, 2},
    {"", "LinearAttention", 27, false, 3, 6, 2, 2, a297, 6, a298, 2, a299, 5, a300, 2},
    {"", "LinearAttention", 29, false, 3, 6, 2, 3, a297, 6, a301, 3, a302, 6, a300, 2},
    {"", "Log", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a2, 1, a3, 1},
    {"", "Log", 6, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Log", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Log1p", 29, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "LogCumSumExp", 29, false, 1, 1, 1, 1, a0, 1, a1, 1, a213, 1, a8, 1},
    {"", "LogSoftmax", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "LogSoftmax", 11, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "LogSoftmax", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, a247, 1, a8, 1},
    {"", "Loop", 1, false, 3, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a306, 3},
    {"", "Loop", 11, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a306, 3},
    {"", "Loop", 13, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a307, 3},
    {"", "Loop", 16, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a308, 3},
    {"", "Loop", 19, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a309, 3},
    {"", "Loop", 21, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a310, 3},
    {"", "Loop", 23, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a311, 3},
    {"", "Loop", 24, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a312, 3},
    {"", "Loop", 25, false, 2, INT_MAX, 1, INT_MAX, a303, 3, a304, 1, a305, 1, a313, 3},
    {"", "LpNormalization", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a314, 2, a3, 1},
    {"", "LpNormalization", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, a314, 2, a8, 1},
    {"", "LpPool", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a315, 5, a3, 1},
    {"", "LpPool", 2, false, 1, 1, 1, 1, a0, 1, a1, 1, a316, 5, a3, 1},
    {"", "LpPool", 11, false, 1, 1, 1, 1, a0, 1, a1, 1, a316, 5, a3, 1},
    {"", "LpPool", 18, false, 1, 1, 1, 1, a0, 1, a1, 1, a317, 7, a3, 1},
    {"", "LpPool", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a317, 7, a8, 1},
    {"", "MatMul", 1, false, 2, 2, 1, 1, a10, 2, a1, 1, NULL, 0, a3, 1},
    {"", "MatMul", 9, false, 2, 2, 1, 1, a10, 2, a1, 1, NULL, 0, a14, 1},
    {"", "MatMul", 13, false, 2, 2, 1, 1, a10, 2, a1, 1, NULL, 0, a15, 1},
    {"", "MatMulInteger", 10, false, 2, 4, 1, 1, a318, 4, a319, 1, NULL, 0, a141, 3},
    {"", "Max", 1, false, 1, INT_MAX, 1, 1, a320, 1, a321, 1, a2, 1, a3, 1},
    {"", "Max", 6, false, 1, INT_MAX, 1, 1, a320, 1, a321, 1, NULL, 0, a3, 1},
    {"", "Max", 8, false, 1, INT_MAX, 1, 1, a320, 1, a321, 1, NULL, 0, a3, 1},
    {"", "Max", 12, false, 1, INT_MAX, 1, 1, a320, 1, a321, 1, NULL, 0, a4, 1},
    {"", "Max", 13, false, 1, INT_MAX, 1, 1, a320, 1, a321, 1, NULL, 0, a5, 1},
    {"", "MaxPool", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a39, 4, a3, 1},
    {"", "MaxPool", 8, false, 1, 1, 1, 2, a0, 1, a322, 2, a323, 5, a324, 2},
    {"", "MaxPool", 10, false, 1, 1, 1, 2, a0, 1, a322, 2, a325, 7, a324, 2},
    {"", "MaxPool", 11, false, 1, 1, 1, 2, a0, 1, a322, 2, a325, 7, a324, 2},
    {"", "MaxPool", 12, false, 1, 1, 1, 2, a0, 1, a322, 2, a325, 7, a326, 2},
    {"", "MaxPool", 22, false, 1, 1, 1, 2, a0, 1, a322, 2, a325, 7, a327, 2},
    {"", "MaxRoiPool", 1, false, 2, 2, 1, 1, a328, 2, a1, 1, a329, 2, a3, 1},
    {"", "MaxRoiPool", 22, false, 2, 2, 1, 1, a328, 2, a1, 1, a329, 2, a8, 1},
    {"", "MaxUnpool", 9, false, 2, 3, 1, 1, a330, 3, a7, 1, a331, 3, a332, 2},
    {"", "MaxUnpool", 11, false, 2, 3, 1, 1, a330, 3, a7, 1, a331, 3, a332, 2},
    {"", "MaxUnpool", 22, false, 2, 3, 1, 1, a330, 3, a7, 1, a331, 3, a19, 2},
    {"", "Mean", 1, false, 1, INT_MAX, 1, 1, a320, 1, a333, 1, a2, 1, a3, 1},
    {"", "Mean", 6, false, 1, INT_MAX, 1, 1, a320, 1, a333, 1, NULL, 0, a3, 1},
    {"", "Mean", 8, false, 1, INT_MAX, 1, 1, a320, 1, a333, 1, NULL, 0, a3, 1},
    {"", "Mean", 13, false, 1, INT_MAX, 1, 1, a320, 1, a333, 1, NULL, 0, a8, 1},
    {"", "MeanVarianceNormalization", 9, false, 1, 1, 1, 1, a0, 1, a1, 1, a335, 1, a3, 1},
    {"", "MeanVarianceNormalization", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, a335, 1, a8, 1},
    {"", "MeanVarianceNormalization", 29, false, 1, 1, 1, 1, a0, 1, a1, 1, a337, 2, a8, 1},
    {"", "MelWeightMatrix", 17, false, 5, 5, 1, 1, a338, 5, a339, 1, a340, 1, a341, 3},
    {"", "Min", 1, false, 1, INT_MAX, 1, 1, a320, 1, a342, 1, a2, 1, a3, 1},
    {"", "Min", 6, false, 1, INT_MAX, 1, 1, a320, 1, a342, 1, NULL, 0, a3, 1},
    {"", "Min", 8, false, 1, INT_MAX, 1, 1, a320, 1, a342, 1, NULL, 0, a3, 1},
    {"", "Min", 12, false, 1, INT_MAX, 1, 1, a320, 1, a342, 1, NULL, 0, a4, 1},
    {"", "Min", 13, false, 1, INT_MAX, 1, 1, a320, 1, a342, 1, NULL, 0, a5, 1},
    {"", "Mish", 18, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Mish", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Mod", 10, false, 2, 2, 1, 1, a10, 2, a11, 1, a343, 1, a4, 1},
    {"", "Mod", 13, false, 2, 2, 1, 1, a10, 2, a11, 1, a343, 1, a5, 1},
    {"", "Mod", 28, false, 2, 2, 1, 1, a10, 2, a11, 1, a343, 1, a5, 1},
    {"", "Mul", 1, false, 2, 2, 1, 1, a10, 2, a11, 1, a12, 3, a3, 1},
    {"", "Mul", 6, false, 2, 2, 1, 1, a10, 2, a11, 1, a13, 2, a14, 1},
    {"", "Mul", 7, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a14, 1},
    {"", "Mul", 13, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a15, 1},
    {"", "Mul", 14, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a5, 1},
    {"", "Multinomial", 7, false, 1, 1, 1, 1, a6, 1, a58, 1, a345, 3, a346, 2},
    {"", "Multinomial", 22, false, 1, 1, 1, 1, a6, 1, a58, 1, a345, 3, a150, 2},
    {"", "Neg", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Neg", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a347, 1},
    {"", "Neg", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a348, 1},
    {"", "NegativeLogLikelihoodLoss", 12, false, 2, 3, 1, 1, a350, 3, a351, 1, a352, 2, a353, 2},
    {"", "NegativeLogLikelihoodLoss", 13, false, 2, 3, 1, 1, a350, 3, a351, 1, a352, 2, a353, 2},
    {"", "NegativeLogLikelihoodLoss", 22, false, 2, 3, 1, 1, a350, 3, a351, 1, a352, 2, a240, 2},
    {"", "NonMaxSuppression", 10, false, 2, 5, 1, 1, a354, 5, a355, 1, a356, 1, a357, 2},
    {"", "NonMaxSuppression", 11, false, 2, 5, 1, 1, a354, 5, a355, 1, a356, 1, a357, 2},
    {"", "NonZero", 9, false, 1, 1, 1, 1, a0, 1, a274, 1, NULL, 0, a198, 2},
    {"", "NonZero", 13, false, 1, 1, 1, 1, a0, 1, a274, 1, NULL, 0, a108, 2},
    {"", "Not", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a358, 1},
    {"", "OneHot", 9, false, 3, 3, 1, 1, a359, 3, a339, 1, a247, 1, a360, 3},
    {"", "OneHot", 11, false, 3, 3, 1, 1, a359, 3, a339, 1, a247, 1, a360, 3},
    {"", "OneHot", 28, false, 3, 3, 1, 1, a359, 3, a339, 1, a247, 1, a361, 3},
    {"", "Optional", 15, false, 0, 1, 1, 1, a362, 1, a58, 1, a363, 1, a364, 2},
    {"", "Optional", 28, false, 0, 1, 1, 1, a362, 1, a58, 1, a363, 1, a365, 2},
    {"", "OptionalGetElement", 15, false, 1, 1, 1, 1, a6, 1, a58, 1, NULL, 0, a366, 2},
    {"", "OptionalGetElement", 18, false, 1, 1, 1, 1, a6, 1, a58, 1, NULL, 0, a367, 2},
    {"", "OptionalGetElement", 28, false, 1, 1, 1, 1, a6, 1, a58, 1, NULL, 0, a368, 2},
    {"", "OptionalHasElement", 15, false, 1, 1, 1, 1, a6, 1, a58, 1, NULL, 0, a369, 2},
    {"", "OptionalHasElement", 18, false, 0, 1, 1, 1, a362, 1, a58, 1, NULL, 0, a370, 2},
    {"", "OptionalHasElement", 28, false, 0, 1, 1, 1, a362, 1, a58, 1, NULL, 0, a371, 2},
    {"", "Or", 1, false, 2, 2, 1, 1, a10, 2, a20, 1, a13, 2, a21, 2},
    {"", "Or", 7, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a21, 2},
    {"", "PRelu", 1, false, 2, 2, 1, 1, a372, 2, a1, 1, a2, 1, a3, 1},
    {"", "PRelu", 6, false, 2, 2, 1, 1, a372, 2, a1, 1, NULL, 0, a3, 1},
    {"", "PRelu", 7, false, 2, 2, 1, 1, a372, 2, a1, 1, NULL, 0, a3, 1},
    {"", "PRelu", 9, false, 2, 2, 1, 1, a372, 2, a1, 1, NULL, 0, a14, 1},
    {"", "PRelu", 16, false, 2, 2, 1, 1, a372, 2, a1, 1, NULL, 0, a15, 1},
    {"", "Pack", 29, false, 1, 1, 1, 1, a0, 1, a274, 1, a373, 5, a374, 2},
    {"", "Pad", 1, false, 1, 1, 1, 1, a23, 1, a7, 1, a376, 3, a3, 1},
    {"", "Pad", 2, false, 1, 1, 1, 1, a23, 1, a7, 1, a377, 3, a3, 1},
    {"", "Pad", 11, false, 2, 3, 1, 1, a378, 3, a7, 1, a379, 1, a26, 2},
    {"", "Pad", 13, false, 2, 3, 1, 1, a378, 3, a7, 1, a379, 1, a108, 2},
    {"", "Pad", 18, false, 2, 4, 1, 1, a380, 4, a7, 1, a379, 1, a381, 3},
    {"", "Pad", 19, false, 2, 4, 1, 1, a380, 4, a7, 1, a379, 1, a381, 3},
    {"", "Pad", 21, false, 2, 4, 1, 1, a380, 4, a7, 1, a379, 1, a382, 3},
    {"", "Pad", 23, false, 2, 4, 1, 1, a380, 4, a7, 1, a379, 1, a383, 3},
    {"", "Pad", 24, false, 2, 4, 1, 1, a380, 4, a7, 1, a379, 1, a384, 3},
    {"", "Pad", 25, false, 2, 4, 1, 1, a380, 4, a7, 1, a379, 1, a385, 3},
    {"", "Pow", 1, false, 2, 2, 1, 1, a64, 2, a65, 1, a13, 2, a3, 1},
    {"", "Pow", 7, false, 2, 2, 1, 1, a64, 2, a65, 1, NULL, 0, a3, 1},
    {"", "Pow", 12, false, 2, 2, 1, 1, a386, 2, a65, 1, NULL, 0, a387, 2},
    {"", "Pow", 13, false, 2, 2, 1, 1, a386, 2, a65, 1, NULL, 0, a388, 2},
    {"", "Pow", 15, false, 2, 2, 1, 1, a386, 2, a65, 1, NULL, 0, a389, 2},
    {"", "QLinearConv", 10, false, 8, 9, 1, 1, a390, 9, a391, 1, a138, 6, a392, 5},
    {"", "QLinearMatMul", 10, false, 8, 8, 1, 1, a393, 8, a391, 1, NULL, 0, a394, 4},
    {"", "QLinearMatMul", 21, false, 8, 8, 1, 1, a393, 8, a391, 1, NULL, 0, a395, 4},
    {"", "QuantizeLinear", 10, false, 2, 3, 1, 1, a396, 3, a140, 1, NULL, 0, a397, 3},
    {"", "QuantizeLinear", 13, false, 2, 3, 1, 1, a396, 3, a140, 1, a162, 1, a397, 3},
    {"", "QuantizeLinear", 19, false, 2, 3, 1, 1, a398, 3, a160, 1, a399, 2, a400, 2},
    {"", "QuantizeLinear", 21, false, 2, 3, 1, 1, a398, 3, a160, 1, a401, 4, a402, 2},
    {"", "QuantizeLinear", 23, false, 2, 3, 1, 1, a396, 3, a140, 1, a403, 5, a404, 3},
    {"", "QuantizeLinear", 24, false, 2, 3, 1, 1, a396, 3, a140, 1, a403, 5, a405, 3},
    {"", "QuantizeLinear", 25, false, 2, 3, 1, 1, a396, 3, a140, 1, a403, 5, a406, 3},
    {"", "QuantizeLinear", 28, false, 2, 3, 1, 1, a396, 3, a140, 1, a403, 5, a407, 3},
    {"", "RMSNormalization", 23, false, 2, 2, 1, 1, a408, 2, a274, 1, a290, 3, a409, 2},
    {"", "RNN", 1, false, 3, 6, 0, 2, a202, 6, a207, 2, a411, 7, a205, 2},
    {"", "RNN", 7, false, 3, 6, 0, 2, a202, 6, a207, 2, a412, 6, a205, 2},
    {"", "RNN", 14, false, 3, 6, 0, 2, a202, 6, a207, 2, a413, 7, a205, 2},
    {"", "RNN", 22, false, 3, 6, 0, 2, a202, 6, a207, 2, a413, 7, a211, 2},
    {"", "RandomNormal", 1, false, 0, 0, 1, 1, NULL, 0, a7, 1, a414, 5, a3, 1},
    {"", "RandomNormal", 22, false, 0, 0, 1, 1, NULL, 0, a7, 1, a414, 5, a8, 1},
    {"", "RandomNormalLike", 1, false, 1, 1, 1, 1, a6, 1, a58, 1, a415, 4, a231, 2},
    {"", "RandomNormalLike", 22, false, 1, 1, 1, 1, a6, 1, a58, 1, a415, 4, a234, 2},
    {"", "RandomUniform", 1, false, 0, 0, 1, 1, NULL, 0, a7, 1, a416, 5, a3, 1},
    {"", "RandomUniform", 22, false, 0, 0, 1, 1, NULL, 0, a7, 1, a416, 5, a8, 1},
    {"", "RandomUniformLike", 1, false, 1, 1, 1, 1, a6, 1, a58, 1, a417, 4, a231, 2},
    {"", "RandomUniformLike", 22, false, 1, 1, 1, 1, a6, 1, a58, 1, a417, 4, a234, 2},
    {"", "Range", 11, false, 3, 3, 1, 1, a418, 3, a7, 1, NULL, 0, a419, 1},
    {"", "Range", 27, false, 3, 3, 1, 1, a418, 3, a7, 1, a420, 1, a421, 1},
    {"", "Reciprocal", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Reciprocal", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Reciprocal", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "ReduceL1", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceL1", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceL1", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceL1", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceL2", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceL2", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceL2", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceL2", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceLogSum", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceLogSum", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceLogSum", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceLogSum", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceLogSum", 28, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a427, 2},
    {"", "ReduceLogSumExp", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceLogSumExp", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceLogSumExp", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceLogSumExp", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceLogSumExp", 28, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a427, 2},
    {"", "ReduceMax", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceMax", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceMax", 12, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a428, 1},
    {"", "ReduceMax", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a429, 1},
    {"", "ReduceMax", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a430, 2},
    {"", "ReduceMax", 20, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a431, 2},
    {"", "ReduceMean", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceMean", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceMean", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceMean", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceMin", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceMin", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceMin", 12, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a428, 1},
    {"", "ReduceMin", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a429, 1},
    {"", "ReduceMin", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a430, 2},
    {"", "ReduceMin", 20, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a431, 2},
    {"", "ReduceProd", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceProd", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceProd", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceProd", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceSum", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceSum", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceSum", 13, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "ReduceSumSquare", 1, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceSumSquare", 11, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a14, 1},
    {"", "ReduceSumSquare", 13, false, 1, 1, 1, 1, a23, 1, a422, 1, a423, 2, a15, 1},
    {"", "ReduceSumSquare", 18, false, 1, 2, 1, 1, a424, 2, a422, 1, a425, 2, a426, 2},
    {"", "RegexFullMatch", 20, false, 1, 1, 1, 1, a0, 1, a274, 1, a432, 1, a433, 2},
    {"", "Relu", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Relu", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Relu", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Relu", 14, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a348, 1},
    {"", "Reshape", 1, false, 1, 1, 1, 1, a23, 1, a434, 1, a435, 2, a3, 1},
    {"", "Reshape", 5, false, 2, 2, 1, 1, a436, 2, a434, 1, NULL, 0, a198, 2},
    {"", "Reshape", 13, false, 2, 2, 1, 1, a436, 2, a434, 1, NULL, 0, a108, 2},
    {"", "Reshape", 14, false, 2, 2, 1, 1, a436, 2, a434, 1, a437, 1, a108, 2},
    {"", "Reshape", 19, false, 2, 2, 1, 1, a436, 2, a434, 1, a437, 1, a438, 2},
    {"", "Reshape", 21, false, 2, 2, 1, 1, a436, 2, a434, 1, a437, 1, a439, 2},
    {"", "Reshape", 23, false, 2, 2, 1, 1, a436, 2, a434, 1, a437, 1, a440, 2},
    {"", "Reshape", 24, false, 2, 2, 1, 1, a436, 2, a434, 1, a437, 1, a441, 2},
    {"", "Reshape", 25, false, 2, 2, 1, 1, a436, 2, a434, 1, a437, 1, a442, 2},
    {"", "Resize", 10, false, 2, 2, 1, 1, a444, 2, a1, 1, a445, 1, a446, 2},
    {"", "Resize", 11, false, 3, 4, 1, 1, a450, 4, a1, 1, a451, 6, a452, 4},
    {"", "Resize", 13, false, 1, 4, 1, 1, a453, 4, a1, 1, a451, 6, a454, 4},
    {"", "Resize", 18, false, 1, 4, 1, 1, a453, 4, a1, 1, a456, 9, a454, 4},
    {"", "Resize", 19, false, 1, 4, 1, 1, a453, 4, a1, 1, a456, 9, a454, 4},
    {"", "ReverseSequence", 10, false, 2, 2, 1, 1, a457, 2, a1, 1, a458, 2, a198, 2},
    {"", "ReverseSequence", 28, false, 2, 2, 1, 1, a457, 2, a1, 1, a458, 2, a108, 2},
    {"", "RoiAlign", 10, false, 3, 3, 1, 1, a460, 3, a1, 1, a461, 5, a332, 2},
    {"", "RoiAlign", 16, false, 3, 3, 1, 1, a460, 3, a1, 1, a462, 6, a332, 2},
    {"", "RoiAlign", 22, false, 3, 3, 1, 1, a460, 3, a1, 1, a462, 6, a19, 2},
    {"", "RotaryEmbedding", 23, false, 3, 4, 1, 1, a463, 4, a1, 1, a464, 3, a465, 2},
    {"", "Round", 11, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Round", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "STFT", 17, false, 2, 4, 1, 1, a466, 4, a7, 1, a467, 1, a150, 2},
    {"", "Scan", 8, false, 2, INT_MAX, 1, INT_MAX, a468, 2, a469, 1, a470, 3, a471, 2},
    {"", "Scan", 9, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a475, 1},
    {"", "Scan", 11, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a475, 1},
    {"", "Scan", 16, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a476, 1},
    {"", "Scan", 19, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a477, 1},
    {"", "Scan", 21, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a478, 1},
    {"", "Scan", 23, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a479, 1},
    {"", "Scan", 24, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a480, 1},
    {"", "Scan", 25, false, 1, INT_MAX, 1, INT_MAX, a472, 1, a473, 1, a474, 6, a481, 1},
    {"", "Scatter", 9, false, 3, 3, 1, 1, a482, 3, a7, 1, a213, 1, a214, 2},
    {"", "Scatter", 11, true, 3, 3, 1, 1, a482, 3, a7, 1, a213, 1, a214, 2},
    {"", "ScatterElements", 11, false, 3, 3, 1, 1, a482, 3, a7, 1, a213, 1, a214, 2},
    {"", "ScatterElements", 13, false, 3, 3, 1, 1, a482, 3, a7, 1, a213, 1, a100, 2},
    {"", "ScatterElements", 16, false, 3, 3, 1, 1, a482, 3, a7, 1, a483, 2, a100, 2},
    {"", "ScatterElements", 18, false, 3, 3, 1, 1, a482, 3, a7, 1, a483, 2, a100, 2},
    {"", "ScatterElements", 29, false, 3, 3, 1, 1, a482, 3, a7, 1, a483, 2, a100, 2},
    {"", "ScatterND", 11, false, 3, 3, 1, 1, a482, 3, a7, 1, NULL, 0, a198, 2},
    {"", "ScatterND", 13, false, 3, 3, 1, 1, a482, 3, a7, 1, NULL, 0, a108, 2},
    {"", "ScatterND", 16, false, 3, 3, 1, 1, a482, 3, a7, 1, a484, 1, a108, 2},
    {"", "ScatterND", 18, false, 3, 3, 1, 1, a482, 3, a7, 1, a484, 1, a108, 2},
    {"", "ScatterND", 29, false, 3, 3, 1, 1, a482, 3, a7, 1, a484, 1, a100, 2},
    {"", "Selu", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a487, 3, a3, 1},
    {"", "Selu", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, a490, 2, a3, 1},
    {"", "Selu", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a490, 2, a8, 1},
    {"", "SequenceAt", 11, false, 2, 2, 1, 1, a491, 2, a492, 1, NULL, 0, a493, 3},
    {"", "SequenceConstruct", 11, false, 1, INT_MAX, 1, 1, a113, 1, a494, 1, NULL, 0, a495, 2},
    {"", "SequenceEmpty", 11, false, 0, 0, 1, 1, NULL, 0, a7, 1, a496, 1, a497, 1},
    {"", "SequenceErase", 11, false, 1, 2, 1, 1, a498, 2, a499, 1, NULL, 0, a500, 2},
    {"", "SequenceInsert", 11, false, 2, 3, 1, 1, a501, 3, a499, 1, NULL, 0, a502, 3},
    {"", "SequenceLength", 11, false, 1, 1, 1, 1, a118, 1, a503, 1, NULL, 0, a504, 2},
    {"", "SequenceMap", 17, false, 1, INT_MAX, 1, INT_MAX, a505, 2, a506, 1, a305, 1, a507, 2},
    {"", "Shape", 1, false, 1, 1, 1, 1, a23, 1, a508, 1, NULL, 0, a509, 2},
    {"", "Shape", 13, false, 1, 1, 1, 1, a23, 1, a508, 1, NULL, 0, a510, 2},
    {"", "Shape", 15, false, 1, 1, 1, 1, a23, 1, a508, 1, a511, 2, a510, 2},
    {"", "Shape", 19, false, 1, 1, 1, 1, a23, 1, a508, 1, a511, 2, a512, 2},
    {"", "Shape", 21, false, 1, 1, 1, 1, a23, 1, a508, 1, a511, 2, a513, 2},
    {"", "Shape", 23, false, 1, 1, 1, 1, a23, 1, a508, 1, a511, 2, a514, 2},
    {"", "Shape", 24, false, 1, 1, 1, 1, a23, 1, a508, 1, a511, 2, a515, 2},
    {"", "Shape", 25, false, 1, 1, 1, 1, a23, 1, a508, 1, a511, 2, a516, 2},
    {"", "Shrink", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, a517, 2, a4, 1},
    {"", "Sigmoid", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Sigmoid", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Sigmoid", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Sign", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a4, 1},
    {"", "Sign", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a5, 1},
    {"", "Sin", 7, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Sin", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Sinh", 9, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Sinh", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Size", 1, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a509, 2},
    {"", "Size", 13, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a510, 2},
    {"", "Size", 19, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a512, 2},
    {"", "Size", 21, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a513, 2},
    {"", "Size", 23, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a514, 2},
    {"", "Size", 24, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a515, 2},
    {"", "Size", 25, false, 1, 1, 1, 1, a23, 1, a518, 1, NULL, 0, a516, 2},
    {"", "Slice", 1, false, 1, 1, 1, 1, a23, 1, a7, 1, a519, 3, a116, 1},
    {"", "Slice", 10, false, 3, 5, 1, 1, a520, 5, a7, 1, NULL, 0, a214, 2},
    {"", "Slice", 11, false, 3, 5, 1, 1, a520, 5, a7, 1, NULL, 0, a214, 2},
    {"", "Slice", 13, false, 3, 5, 1, 1, a520, 5, a7, 1, NULL, 0, a100, 2},
    {"", "Softmax", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "Softmax", 11, false, 1, 1, 1, 1, a6, 1, a7, 1, a162, 1, a3, 1},
    {"", "Softmax", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, a247, 1, a8, 1},
    {"", "SoftmaxCrossEntropyLoss", 12, false, 2, 3, 1, 2, a521, 3, a522, 2, a352, 2, a353, 2},
    {"", "SoftmaxCrossEntropyLoss", 13, false, 2, 3, 1, 2, a521, 3, a522, 2, a352, 2, a240, 2},
    {"", "Softplus", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Softplus", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Softsign", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Softsign", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "SpaceToDepth", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a156, 1, a116, 1},
    {"", "SpaceToDepth", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, a156, 1, a117, 1},
    {"", "SpaceToDepth", 28, false, 1, 1, 1, 1, a6, 1, a7, 1, a158, 2, a117, 1},
    {"", "Split", 1, false, 1, 2, 1, INT_MAX, a523, 2, a524, 1, a525, 2, a3, 1},
    {"", "Split", 2, false, 1, 1, 1, INT_MAX, a6, 1, a526, 1, a527, 2, a116, 1},
    {"", "Split", 11, false, 1, 1, 1, INT_MAX, a6, 1, a526, 1, a527, 2, a116, 1},
    {"", "Split", 13, false, 1, 2, 1, INT_MAX, a528, 2, a526, 1, a213, 1, a108, 2},
    {"", "Split", 18, false, 1, 2, 1, INT_MAX, a528, 2, a526, 1, a529, 2, a108, 2},
    {"", "SplitToSequence", 11, false, 1, 2, 1, 1, a528, 2, a530, 1, a25, 2, a531, 3},
    {"", "SplitToSequence", 24, false, 1, 2, 1, 1, a528, 2, a530, 1, a25, 2, a532, 3},
    {"", "Sqrt", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a2, 1, a3, 1},
    {"", "Sqrt", 6, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a3, 1},
    {"", "Sqrt", 13, false, 1, 1, 1, 1, a0, 1, a1, 1, NULL, 0, a8, 1},
    {"", "Squeeze", 1, false, 1, 1, 1, 1, a23, 1, a533, 1, a99, 1, a116, 1},
    {"", "Squeeze", 11, false, 1, 1, 1, 1, a23, 1, a533, 1, a99, 1, a116, 1},
    {"", "Squeeze", 13, false, 1, 2, 1, 1, a424, 2, a533, 1, NULL, 0, a108, 2},
    {"", "Squeeze", 21, false, 1, 2, 1, 1, a424, 2, a533, 1, NULL, 0, a439, 2},
    {"", "Squeeze", 23, false, 1, 2, 1, 1, a424, 2, a533, 1, NULL, 0, a440, 2},
    {"", "Squeeze", 24, false, 1, 2, 1, 1, a424, 2, a533, 1, NULL, 0, a441, 2},
    {"", "Squeeze", 25, false, 1, 2, 1, 1, a424, 2, a533, 1, NULL, 0, a442, 2},
    {"", "StringConcat", 20, false, 2, 2, 1, 1, a64, 2, a65, 1, NULL, 0, a534, 1},
    {"", "StringNormalizer", 10, false, 1, 1, 1, 1, a0, 1, a1, 1, a536, 4, a537, 1},
    {"", "StringSplit", 20, false, 1, 1, 2, 2, a0, 1, a538, 2, a539, 2, a540, 3},
    {"", "Sub", 1, false, 2, 2, 1, 1, a10, 2, a11, 1, a12, 3, a3, 1},
    {"", "Sub", 6, false, 2, 2, 1, 1, a10, 2, a11, 1, a13, 2, a14, 1},
    {"", "Sub", 7, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a14, 1},
    {"", "Sub", 13, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a15, 1},
    {"", "Sub", 14, false, 2, 2, 1, 1, a10, 2, a11, 1, NULL, 0, a5, 1},
    {"", "Sum", 1, false, 1, INT_MAX, 1, 1, a320, 1, a541, 1, a2, 1, a3, 1},
    {"", "Sum", 6, false, 1, INT_MAX, 1, 1, a320, 1, a541, 1, NULL, 0, a3, 1},
    {"", "Sum", 8, false, 1, INT_MAX, 1, 1, a320, 1, a541, 1, NULL, 0, a3, 1},
    {"", "Sum", 13, false, 1, INT_MAX, 1, 1, a320, 1, a541, 1, NULL, 0, a8, 1},
    {"", "SwiGLU", 28, false, 2, 2, 1, 1, a10, 2, a1, 1, a95, 1, a8, 1},
    {"", "Swish", 24, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a8, 1},
    {"", "Tan", 7, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Tan", 22, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "Tanh", 1, false, 1, 1, 1, 1, a6, 1, a7, 1, a2, 1, a3, 1},
    {"", "Tanh", 6, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a3, 1},
    {"", "Tanh", 13, false, 1, 1, 1, 1, a6, 1, a7, 1, NULL, 0, a8, 1},
    {"", "TensorScatter", 24, false, 2, 3, 1, 1, a543, 3, a544, 1, a545, 2, a441, 2},
    {"", "TfIdfVectorizer", 9, false, 1, 1, 1, 1, a0, 1, a274, 1, a546, 9, a547, 2},
    {"", "ThresholdedRelu", 10, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a3, 1},
    {"", "ThresholdedRelu", 22, false, 1, 1, 1, 1, a0, 1, a1, 1, a95, 1, a8, 1},
    {"", "Tile", 1, false, 3, 3, 1, 1, a548, 3, a7, 1, NULL, 0, a3, 1},
    {"", "Tile", 6, false, 2, 2, 1, 1, a549, 2, a7, 1, NULL, 0, a509, 2},
    {"", "Tile", 13, false, 2, 2, 1, 1, a549, 2, a7, 1, NULL, 0, a510, 2},
    {"", "TopK", 1, false, 1, 1, 2, 2, a0, 1, a550, 2, a551, 2, a324, 2},
    {"", "TopK", 10, false, 2, 2, 2, 2, a552, 2, a553, 2, a247, 1, a554, 3},
    {"", "TopK", 11, false, 2, 2, 2, 2, a552, 2, a553, 2, a555, 3, a556, 3},
    {"", "TopK", 24, false, 2, 2, 2, 2, a552, 2, a553, 2, a555, 3, a557, 3},
    {"", "Transpose", 1, false, 1, 1, 1, 1, a23, 1, a558, 1, a559, 1, a116, 1},
    {"", "Transpose", 13, false, 1, 1, 1, 1, a23, 1, a558, 1, a559, 1, a117, 1},
    {"", "Transpose", 21, false, 1, 1, 1, 1, a23, 1, a558, 1, a559, 1, a126, 1},
    {"", "Transpose", 23, false, 1, 1, 1, 1, a23, 1, a558, 1, a559, 1, a127, 1},
    {"", "Transpose", 24, false, 1, 1, 1, 1, a23, 1, a558, 1, a559, 1, a128, 1},
    {"", "Transpose", 25, false, 1, 1, 1, 1, a23, 1, a558, 1, a559, 1, a129, 1},
    {"", "Trilu", 14, false, 1, 2, 1, 1, a560, 2, a7, 1, a561, 1, a108, 2},
    {"", "Unique", 11, false, 1, 1, 1, 4, a0, 1, a562, 4, a563, 2, a198, 2},
    {"", "Unique", 28, false, 1, 1, 1, 4, a0, 1, a562, 4, a563, 2, a108, 2},
    {"", "Unpack", 29, false, 2, 2, 1, 1, a564, 2, a319, 1, a565, 4, a566, 3},
    {"", "Unsqueeze", 1, false, 1, 1, 1, 1, a23, 1, a567, 1, a568, 1, a116, 1},
    {"", "Unsqueeze", 11, false, 1, 1, 1, 1, a23, 1, a567, 1, a568, 1, a116, 1},
    {"", "Unsqueeze", 13, false, 2, 2, 1, 1, a569, 2, a567, 1, NULL, 0, a108, 2},
    {"", "Unsqueeze", 21, false, 2, 2, 1, 1, a569, 2, a567, 1, NULL, 0, a439, 2},
    {"", "Unsqueeze", 23, false, 2, 2, 1, 1, a569, 2, a567, 1, NULL, 0, a440, 2},
    {"", "Unsqueeze", 24, false, 2, 2, 1, 1, a569, 2, a567, 1, NULL, 0, a441, 2},
    {"", "Unsqueeze", 25, false, 2, 2, 1, 1, a569, 2, a567, 1, NULL, 0, a442, 2},
    {"", "Upsample", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a570, 3, a571, 1},
    {"", "Upsample", 7, false, 1, 1, 1, 1, a0, 1, a1, 1, a572, 2, a116, 1},
    {"", "Upsample", 9, false, 2, 2, 1, 1, a444, 2, a1, 1, a445, 1, a446, 2},
    {"", "Upsample", 10, true, 2, 2, 1, 1, a444, 2, a1, 1, a445, 1, a446, 2},
    {"", "Where", 9, false, 3, 3, 1, 1, a573, 3, a58, 1, NULL, 0, a574, 2},
    {"", "Where", 16, false, 3, 3, 1, 1, a573, 3, a58, 1, NULL, 0, a575, 2},
    {"", "Xor", 1, false, 2, 2, 1, 1, a10, 2, a20, 1, a13, 2, a21, 2},
    {"", "Xor", 7, false, 2, 2, 1, 1, a10, 2, a20, 1, NULL, 0, a21, 2},
    {"ai.onnx.ml", "ArrayFeatureExtractor", 1, false, 2, 2, 1, 1, a386, 2, a65, 1, NULL, 0, a576, 2},
    {"ai.onnx.ml", "Binarizer", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a577, 1, a578, 1},
    {"ai.onnx.ml", "CastMap", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a581, 3, a582, 2},
    {"ai.onnx.ml", "CategoryMapper", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a584, 4, a585, 2},
    {"ai.onnx.ml", "DictVectorizer", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a586, 2, a587, 2},
    {"ai.onnx.ml", "FeatureVectorizer", 1, false, 1, INT_MAX, 1, 1, a588, 1, a274, 1, a589, 1, a590, 2},
    {"ai.onnx.ml", "Imputer", 1, false, 1, 1, 1, 1, a0, 1, a1, 1, a591, 4, a578, 1},
    {"ai.onnx.ml", "LabelEncoder", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a592, 3, a585, 2},
    {"ai.onnx.ml", "LabelEncoder", 2, false, 1, 1, 1, 1, a0, 1, a274, 1, a594, 9, a595, 2},
    {"ai.onnx.ml", "LabelEncoder", 4, false, 1, 1, 1, 1, a0, 1, a274, 1, a596, 12, a597, 2},
    {"ai.onnx.ml", "LinearClassifier", 1, false, 1, 1, 2, 2, a0, 1, a538, 2, a598, 6, a599, 3},
    {"ai.onnx.ml", "LinearRegressor", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a600, 4, a601, 2},
    {"ai.onnx.ml", "Normalizer", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a603, 1, a601, 2},
    {"ai.onnx.ml", "OneHotEncoder", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a604, 3, a605, 2},
    {"ai.onnx.ml", "SVMClassifier", 1, false, 1, 1, 2, 2, a0, 1, a538, 2, a607, 11, a599, 3},
    {"ai.onnx.ml", "SVMRegressor", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a608, 8, a601, 2},
    {"ai.onnx.ml", "Scaler", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a609, 2, a601, 2},
    {"ai.onnx.ml", "TreeEnsemble", 5, false, 1, 1, 1, 1, a0, 1, a1, 1, a610, 16, a3, 1},
    {"ai.onnx.ml", "TreeEnsembleClassifier", 1, false, 1, 1, 2, 2, a0, 1, a538, 2, a611, 17, a599, 3},
    {"ai.onnx.ml", "TreeEnsembleClassifier", 3, false, 1, 1, 2, 2, a0, 1, a538, 2, a612, 21, a599, 3},
    {"ai.onnx.ml", "TreeEnsembleClassifier", 5, true, 1, 1, 2, 2, a0, 1, a538, 2, a612, 21, a599, 3},
    {"ai.onnx.ml", "TreeEnsembleRegressor", 1, false, 1, 1, 1, 1, a0, 1, a274, 1, a614, 17, a601, 2},
    {"ai.onnx.ml", "TreeEnsembleRegressor", 3, false, 1, 1, 1, 1, a0, 1, a274, 1, a615, 21, a601, 2},
    {"ai.onnx.ml", "TreeEnsembleRegressor", 5, true, 1, 1, 1, 1, a0, 1, a274, 1, a615, 21, a601, 2},
    {"ai.onnx.ml", "ZipMap", 1, false, 1, 1, 1, 1, a0, 1, a616, 1, a617, 2, a618, 2},
    {"ai.onnx.preview", "FlexAttention", 1, false, 3, 3, 1, 1, a619, 3, a1, 1, a620, 4, a621, 1},
    {"ai.onnx.preview.training", "Adagrad", 1, false, 3, INT_MAX, 1, INT_MAX, a623, 3, a624, 1, a625, 3, a626, 3},
    {"ai.onnx.preview.training", "Adam", 1, false, 3, INT_MAX, 1, INT_MAX, a623, 3, a624, 1, a628, 5, a626, 3},
    {"ai.onnx.preview.training", "Gradient", 1, false, 1, INT_MAX, 1, INT_MAX, a629, 1, a630, 1, a631, 3, a231, 2},
    {"ai.onnx.preview.training", "Momentum", 1, false, 3, INT_MAX, 1, INT_MAX, a623, 3, a624, 1, a632, 4, a626, 3},
};

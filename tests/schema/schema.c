#include "schema/schema.h"

#include <limits.h>

#include "support/suite.h"

START_TEST(finds_the_version_in_force)
{
    ck_assert_ptr_null(schema_find("", "CumSum", 10));
    ck_assert_int_eq(schema_find("", "CumSum", 13)->since_version, 11);
    ck_assert_int_eq(schema_find("ai.onnx", "CumSum", 14)->since_version, 14);
    ck_assert(schema_find("", "Upsample", 10)->deprecated);
    ck_assert_ptr_null(schema_find("", "ZipMap", 13));
    ck_assert_ptr_null(schema_find("zzz", "Add", 13));
}

START_TEST(finds_every_row_of_the_table)
{
    size_t count;
    const Schema *table = schema_table(&count);
    ck_assert_uint_gt(count, 600);
    for (const Schema *row = table; row < table + count; row++) {
        ck_assert_ptr_eq(schema_find(row->domain, row->name, row->since_version), row);
    }
}

START_TEST(knows_operands_and_their_types)
{
    const Schema *concat = schema_find("", "Concat", 13);
    ck_assert_int_eq(concat->max_inputs, INT_MAX);
    ck_assert_ptr_eq(schema_input(concat, 7), &concat->inputs[0]);
    ck_assert_ptr_null(schema_output(concat, 1));

    const Schema *cumsum = schema_find("", "CumSum", 14);
    ck_assert_int_eq(schema_input_index(cumsum, "axis"), 1);
    ck_assert_int_eq(schema_input_index(cumsum, "axes"), -1);
    ck_assert(schema_input_allows(cumsum, 0, ONNXSURG_INT64));
    ck_assert(!schema_input_allows(cumsum, 0, ONNXSURG_BOOL));
    ck_assert(!schema_input_allows(cumsum, 0, (DType)1000));
    ck_assert(!schema_input_allows(cumsum, 2, ONNXSURG_INT64));
    ck_assert(schema_output_allows(schema_find("", "Shape", 13), 0, ONNXSURG_INT64));
    ck_assert(schema_find("ai.onnx.ml", "ZipMap", 1)->constraints[1].others);
}

START_TEST(knows_defaults)
{
    const Schema *norm = schema_find("", "LayerNormalization", 17);
    ck_assert_int_eq(schema_attribute(norm, "axis")->ints[0], -1);
    ck_assert_float_eq(schema_attribute(norm, "epsilon")->floats[0], 1e-5F);
    ck_assert_str_eq(schema_attribute(schema_find("", "Pad", 11), "mode")->strings[0], "constant");
    ck_assert(!schema_attribute(schema_find("", "Cast", 13), "to")->has_default);
    ck_assert(schema_attribute(schema_find("", "Cast", 13), "to")->required);
    ck_assert_ptr_null(schema_attribute(norm, "axes"));
}

START_TEST(knows_which_ir_version_an_opset_needs)
{
    ck_assert_int_eq(schema_ir_version_for_opset("", 3), 3);
    ck_assert_int_eq(schema_ir_version_for_opset("", 17), 8);
    ck_assert_int_eq(schema_ir_version_for_opset("ai.onnx.ml", 4), 9);
    ck_assert_int_eq(schema_ir_version_for_opset("", schema_latest_opset("")),
                     schema_latest_ir_version());
    ck_assert_int_eq(schema_latest_opset("com.microsoft"), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, finds_the_version_in_force);
    tcase_add_test(tests, finds_every_row_of_the_table);
    tcase_add_test(tests, knows_operands_and_their_types);
    tcase_add_test(tests, knows_defaults);
    tcase_add_test(tests, knows_which_ir_version_an_opset_needs);
}

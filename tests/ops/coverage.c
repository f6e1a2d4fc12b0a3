/* Every standard operator has a row with a shape rule. */
#include <string.h>

#include "ops/op.h"
#include "support/suite.h"

START_TEST(every_standard_op_has_a_shape_rule)
{
    size_t count = 0;
    const Schema *schemas = schema_table(&count);
    size_t checked = 0;
    for (size_t i = 0; i < count; i++) {
        const Schema *schema = &schemas[i];
        if (schema->domain[0] == '\0' || strcmp(schema->domain, "ai.onnx.ml") == 0) {
            const Op *op = op_find(schema->domain, schema->name);
            ck_assert_msg(op && op->infer, "%s has no shape rule", schema->name);
            checked++;
        }
    }
    ck_assert_uint_gt(checked, 500);
}
END_TEST

START_TEST(no_op_has_two_rows)
{
    for (size_t i = 0; op_family(i); i++) {
        const OpFamily *family = op_family(i);
        for (size_t j = 0; j < family->count; j++) {
            const Op *op = &family->ops[j];
            ck_assert_msg(op_find(family->domain, op->name) == op, "%s is listed twice", op->name);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_standard_op_has_a_shape_rule);
    tcase_add_test(tests, no_op_has_two_rows);
}

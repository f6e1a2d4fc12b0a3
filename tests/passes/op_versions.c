/* Every version of every op has been reviewed for opset conversion. */
#include <string.h>

#include "passes/opset/versions.h"
#include "support/suite.h"

START_TEST(the_newest_opset_has_been_reviewed)
{
    ck_assert_int_eq(schema_latest_opset(""), NEWEST_REVIEWED_OPSET);
}
END_TEST

START_TEST(each_change_is_at_a_version_of_its_op)
{
    for (size_t i = 0; op_family(i); i++) {
        for (size_t j = 0; j < op_family(i)->count; j++) {
            const Op *op = &op_family(i)->ops[j];
            for (const OpChange *change = op->changes; change && change->version; change++) {
                const Schema *schema = schema_find("", op->name, change->version);
                ck_assert_msg(schema && schema->since_version == change->version,
                              "%s has no version %d", op->name, change->version);
            }
        }
    }
}
END_TEST

static bool same_default(const SchemaAttribute *a, const SchemaAttribute *b)
{
    if (!a->has_default || !b->has_default) {
        return true;
    }
    if (a->kind == ATTRIBUTE_STRING) {
        return strcmp(a->strings[0], b->strings[0]) == 0;
    }
    return a->kind == ATTRIBUTE_FLOAT ? a->floats[0] == b->floats[0]
                                      : a->kind != ATTRIBUTE_INT || a->ints[0] == b->ints[0];
}

/* Signatures alone carry an attribute over as it is, so a new default takes steps both ways. */
START_TEST(a_changed_default_has_steps)
{
    size_t count = 0;
    const Schema *schemas = schema_table(&count);
    for (size_t i = 0; i < count; i++) {
        const Schema *schema = &schemas[i];
        const Schema *before =
            schema->domain[0] == '\0' && schema->since_version >= OLDEST_REVIEWED_OPSET
                ? schema_find("", schema->name, schema->since_version - 1)
                : NULL;
        for (size_t j = 0; before && j < schema->attribute_count; j++) {
            const SchemaAttribute *old = schema_attribute(before, schema->attributes[j].name);
            OpChange change = op_change(schema->name, schema->since_version);
            ck_assert_msg(
                !old || same_default(old, &schema->attributes[j]) || (change.up && change.down),
                "a default changes in version %d of %s", schema->since_version, schema->name);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_newest_opset_has_been_reviewed);
    tcase_add_test(tests, each_change_is_at_a_version_of_its_op);
    tcase_add_test(tests, a_changed_default_has_steps);
}

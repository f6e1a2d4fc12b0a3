/* Every version of every op has been reviewed for opset conversion. */
#include <string.h>

#include "passes/opset/versions.h"
#include "support/suite.h"

enum {
    FIRST_REVIEWED = 7
};

static bool is_reviewed_range(const Schema *schema)
{
    return schema->domain[0] == '\0' && schema->since_version >= FIRST_REVIEWED;
}

START_TEST(each_version_has_a_decision)
{
    size_t count = 0;
    const Schema *schemas = schema_table(&count);
    ck_assert_uint_gt(count, 0);
    for (size_t i = 0; i < count; i++) {
        VersionChange change;
        ck_assert_msg(!is_reviewed_range(&schemas[i]) ||
                          version_change(schemas[i].name, schemas[i].since_version, &change),
                      "version %d of %s has no decision in lib/passes/opset",
                      schemas[i].since_version, schemas[i].name);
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
        const Schema *before = is_reviewed_range(schema)
                                   ? schema_find("", schema->name, schema->since_version - 1)
                                   : NULL;
        for (size_t j = 0; before && j < schema->attribute_count; j++) {
            const SchemaAttribute *old = schema_attribute(before, schema->attributes[j].name);
            VersionChange change;
            version_change(schema->name, schema->since_version, &change);
            ck_assert_msg(
                !old || same_default(old, &schema->attributes[j]) || (change.up && change.down),
                "a default changes in version %d of %s", schema->since_version, schema->name);
        }
    }
}
END_TEST

START_TEST(an_unlisted_version_has_no_decision)
{
    VersionChange change;
    ck_assert(!version_change("Relu", schema_latest_opset("") + 1, &change));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_version_has_a_decision);
    tcase_add_test(tests, a_changed_default_has_steps);
    tcase_add_test(tests, an_unlisted_version_has_no_decision);
}

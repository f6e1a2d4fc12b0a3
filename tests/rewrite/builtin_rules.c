/* A built-in rule is read in two steps, which rest on the layout of its file. */
#include "rewrite/rules/embedded.h"
#include "rewrite/rules/rule.h"
#include "support/suite.h"

static size_t statement_count(const Statement *statement)
{
    return statement ? 1 + statement_count(statement->next) : 0;
}

static void compare_rules(Context *context, Rule *late, const Rule *whole)
{
    ck_assert(late->unread && !whole->unread);
    ck_assert_str_eq(late->rewrite.name, whole->rewrite.name);
    ck_assert_msg(late->rewrite.flags == whole->rewrite.flags && late->retypes == whole->retypes,
                  "the marks of %s need a line of their own", whole->rewrite.name);
    ck_assert_msg(rule_read_rest(late, context), "%s", error_message());
    ck_assert_uint_eq(late->variable_count, whole->variable_count);
    ck_assert_uint_eq(statement_count(late->conditions), statement_count(whole->conditions));
    ck_assert_uint_eq(statement_count(late->emits), statement_count(whole->emits));
}

START_TEST(each_reads_the_same_late_as_at_once)
{
    Context context;
    RewriteSet late;
    RewriteSet whole;
    context_init(&context, NULL);
    rewrite_set_init(&late, &context);
    rewrite_set_init(&whole, &context);
    whole.is_shared = true;
    for (const EmbeddedFile *file = embedded_rules; file->name; file++) {
        ASSERT_OK(rewrite_set_add_builtin(&whole, file->name));
        ASSERT_OK(rewrite_set_add_builtin(&late, file->name));
        ck_assert_msg(late.rewrites.count == whole.rewrites.count,
                      "in %s, start each rule at the margin and indent its clauses", file->name);
    }
    ck_assert_uint_gt(whole.rewrites.count, 0);
    for (size_t i = 0; i < whole.rewrites.count; i++) {
        compare_rules(&context, late.rewrites.items[i], whole.rewrites.items[i]);
    }
    rewrite_set_free(&late);
    rewrite_set_free(&whole);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_reads_the_same_late_as_at_once);
}

#include <stdlib.h>

#include "support/suite.h"

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc > 0 ? argv[0] : "onnxsurg");
    TCase *tests = tcase_create("all");

    /* Meson has the time limit: Check's 4 seconds are too few under the sanitizers. */
    tcase_set_timeout(tests, 0);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

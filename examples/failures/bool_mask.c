/*
 * PARSeq, once it is past "We don't have an op for aten::full" (see ../python/export_parseq.py).
 *
 * Its attention mask is exported as Trilu and a Where on bool. onnxruntime has no kernel for that
 * Where, and TensorRT 8.4 takes neither of the two.
 */
#include <stdio.h>

#include "example.h"

static const char RULE[] = "rule select_bools\n"
                           "  match  y = Where(condition, a, b)\n"
                           "  where  type(a) == bool\n"
                           "  emit   y = Or(And(condition, a), And(Not(condition), b))\n";

int main(int argc, char **argv)
{
    onnxsurg_model *model = load_example(argc, argv, "parseq_decoder.onnx");

    onnxsurg_rules *rules = NULL;
    onnxsurg_report *report = NULL;
    must(onnxsurg_rules_new(NULL, &rules));
    must(onnxsurg_rules_add_text(rules, RULE));
    must(onnxsurg_rewrite(model, rules, NULL, &report));
    for (size_t i = 0; i < onnxsurg_report_change_count(report); i++) {
        printf("%s: selects with And and Or\n", onnxsurg_report_change(report, i)->node);
    }
    onnxsurg_report_free(report);
    onnxsurg_rules_free(rules);

    /* Where the mask does not depend on the input, all of it becomes one constant. */
    must(onnxsurg_fold(model, NULL, NULL));

    bool suits_onnxruntime = print_verdict(model, "ort");
    bool suits_tensorrt = print_verdict(model, "trt8.4");
    save_example(argc, argv, model);
    return suits_onnxruntime && suits_tensorrt ? 0 : 1;
}

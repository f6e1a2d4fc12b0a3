/*
 * Three ways to change a model from C, run as one list: a rule, a rule whose replacement a callback
 * builds, and a pass over the whole model.
 *
 *     custom_pass IN OUT
 */
#include <stdio.h>

#include <onnxsurg/onnxsurg.h>

static const char relu6[] = "rule relu6  match y = Relu(x)  emit y = Clip(x, 0, 6)";

/* Pow(x, n) becomes n - 1 multiplications: a number of nodes that a rule cannot spell out. */
static onnxsurg_status multiply_out(void *user, onnxsurg_model *model, onnxsurg_match *match)
{
    (void)user;
    onnxsurg_tensor x;
    onnxsurg_tensor y;
    double exponent = 0;
    onnxsurg_status status = ONNXSURG_OK;
    if ((status = onnxsurg_match_tensor(match, "x", 0, &x)) ||
        (status = onnxsurg_match_tensor(match, "y", 0, &y)) ||
        (status = onnxsurg_match_real(match, "n", 0, &exponent))) {
        return status;
    }
    onnxsurg_tensor power = x;
    for (int i = 1; i < (int)exponent; i++) {
        onnxsurg_tensor factors[] = {power, x};
        onnxsurg_node mul;
        if ((status = onnxsurg_node_new(model, onnxsurg_match_graph(match), "Mul", factors, 2, NULL,
                                        &mul)) ||
            (status = onnxsurg_node_output(model, mul, 0, &power))) {
            return status;
        }
    }
    return onnxsurg_match_replace(match, y, power);
}

/* Names the nodes after their place, so that a runtime's profile reads in order. */
static onnxsurg_status number_nodes(void *user, onnxsurg_model *model)
{
    (void)user;
    onnxsurg_node node;
    onnxsurg_status status = onnxsurg_graph_first_node(model, onnxsurg_model_graph(model), &node);
    for (int place = 0; status == ONNXSURG_OK && node.id != 0; place++) {
        char name[32];
        snprintf(name, sizeof name, "step_%d", place);
        if ((status = onnxsurg_node_rename(model, node, name)) == ONNXSURG_OK) {
            status = onnxsurg_node_next(model, node, &node);
        }
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s IN OUT\n", argv[0]);
        return 2;
    }
    onnxsurg_model *model = NULL;
    onnxsurg_rules *rules = NULL;
    onnxsurg_report *report = NULL;
    bool failed =
        onnxsurg_rules_new(NULL, &rules) || onnxsurg_rules_add_builtin(rules, "inline_functions") ||
        onnxsurg_rules_add_text(rules, relu6) ||
        onnxsurg_rules_add_callback(
            rules, "multiply_out",
            "y = Pow(x, c)  let n = scalar(c)  where rank(c) == 0 and n in [2, 3, 4]", multiply_out,
            NULL) ||
        onnxsurg_rules_add_pass(rules, "number_nodes", number_nodes, NULL) ||
        onnxsurg_model_load(argv[1], NULL, &model) ||
        onnxsurg_rewrite(model, rules, NULL, &report) || onnxsurg_model_save(model, argv[2], NULL);
    if (failed) {
        fprintf(stderr, "%s\n", onnxsurg_last_error());
    }
    for (size_t i = 0; i < onnxsurg_report_change_count(report); i++) {
        printf("%s\n", onnxsurg_report_change(report, i)->rule);
    }
    onnxsurg_report_free(report);
    onnxsurg_model_free(model);
    onnxsurg_rules_free(rules);
    return failed;
}

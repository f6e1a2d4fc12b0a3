#include "example.h"

#include <stdio.h>
#include <stdlib.h>

void must(onnxsurg_status status)
{
    if (status != ONNXSURG_OK) {
        fprintf(stderr, "%s\n", onnxsurg_last_error());
        exit(2);
    }
}

onnxsurg_model *load_example(int argc, char **argv, const char *bundled)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", EXAMPLE_MODELS, bundled);
    onnxsurg_model *model = NULL;
    must(onnxsurg_model_load(argc > 1 ? argv[1] : path, NULL, &model));
    return model;
}

bool next_node_of(const onnxsurg_model *model, const char *op, onnxsurg_node *node)
{
    do {
        must(onnxsurg_model_next_node(model, *node, node));
    } while (node->id != 0 && !onnxsurg_node_is(model, *node, op));
    return node->id != 0;
}

const char *name_of(const onnxsurg_model *model, onnxsurg_node node)
{
    const char *name = NULL;
    must(onnxsurg_node_name(model, node, &name));
    if (*name == '\0') {
        must(onnxsurg_node_op(model, node, &name));
    }
    return name;
}

bool print_verdict(onnxsurg_model *model, const char *target)
{
    onnxsurg_report *report = NULL;
    must(onnxsurg_check(model, target, NULL, &report));
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        const onnxsurg_finding *finding = onnxsurg_report_finding(report, i);
        const char *severity = finding->severity == ONNXSURG_SEVERITY_ERROR ? "error" : "warning";
        printf("%s%s%s: %s\n", severity, *finding->node ? " at " : "", finding->node,
               finding->message);
    }
    size_t errors = onnxsurg_report_error_count(report);
    printf("errors left for %s: %zu\n", target, errors);
    onnxsurg_report_free(report);
    return errors == 0;
}

void save_example(int argc, char **argv, onnxsurg_model *model)
{
    const char *path = argc > 2 ? argv[2] : "fixed.onnx";
    must(onnxsurg_model_save(model, path, NULL));
    printf("wrote %s\n", path);
    onnxsurg_model_free(model);
}

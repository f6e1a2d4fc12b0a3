#include <stdlib.h>
#include <string.h>

#include "models.h"
#include "numbers.h"
#include "report.h"
#include "target_options.h"
#include "terminal.h"

/* A target of the command line. */
typedef struct Column {
    const char *name; /* As the user wrote it. */
    onnxsurg_targets *found;
    const onnxsurg_target_info *target;
} Column;

/* Each model against each target. */
typedef struct Matrix {
    const Invocation *call;
    Column *columns;
    size_t column_count;
    onnxsurg_report **reports; /* Row by row; NULL for a model that could not be checked. */
} Matrix;

enum {
    CELL_BYTES = 64
};

static ExitStatus add_column(Matrix *matrix, const char *name)
{
    Column *column = &matrix->columns[matrix->column_count++];
    ExitStatus status = look_up_target(matrix->call, name, &column->found);
    column->target = last_target(column->found);
    column->name = name || !column->target ? name : column->target->name;
    return status;
}

/* A target file counts as a target, unless one of the names is its own. */
static ExitStatus add_columns(Matrix *matrix, Strings names)
{
    bool needs_default = names.count == 0 || option_given(matrix->call, "--target-file");
    for (size_t i = 0; i < names.count; i++) {
        if (add_column(matrix, names.items[i]) != EXIT_CLEAN) {
            return EXIT_TROUBLE;
        }
        needs_default = needs_default && !matrix->columns[i].target->from_file;
    }
    return needs_default ? add_column(matrix, NULL) : EXIT_CLEAN;
}

static ExitStatus check(const Invocation *call, onnxsurg_model *model, const char *target,
                        onnxsurg_report **report)
{
    Strings plugins = option_values(call, "--plugin");
    Strings ignore = option_values(call, "--ignore");
    onnxsurg_check_options options = {
        .size = sizeof options,
        .plugins = plugins.items,
        .plugin_count = plugins.count,
        .target_file = option_text(call, "--target-file", NULL),
        .ignore = ignore.items,
        .ignore_count = ignore.count,
    };
    return outcome(onnxsurg_check(model, target, &options, report));
}

/* A check sorts the nodes, so each but the last gets a copy. */
static ExitStatus fill_row(const Matrix *matrix, onnxsurg_model *model, onnxsurg_report **reports)
{
    ExitStatus status = EXIT_CLEAN;
    for (size_t i = 0; status == EXIT_CLEAN && i < matrix->column_count; i++) {
        onnxsurg_model *copy = NULL;
        if (i + 1 < matrix->column_count) {
            status = outcome(onnxsurg_model_clone(model, &copy));
        }
        if (status == EXIT_CLEAN) {
            status = check(matrix->call, copy ? copy : model, matrix->columns[i].name, &reports[i]);
        }
        onnxsurg_model_free(copy);
    }
    return status;
}

/* A model that cannot be read does not keep the others from being checked. */
static ExitStatus fill(const Matrix *matrix)
{
    const Invocation *call = matrix->call;
    ExitStatus worst = EXIT_CLEAN;
    for (size_t row = 0; row < call->operand_count; row++) {
        onnxsurg_report **reports = matrix->reports + row * matrix->column_count;
        onnxsurg_model *model = NULL;
        ExitStatus status = load_model(call, call->operands[row], &model);
        if (status == EXIT_CLEAN) {
            status = fill_row(matrix, model, reports);
        }
        onnxsurg_model_free(model);
        for (size_t i = 0; status == EXIT_CLEAN && i < matrix->column_count; i++) {
            status = report_exit_status(call, reports[i]);
        }
        worst = status > worst ? status : worst;
    }
    return worst;
}

static void print_report(const Invocation *call, const char *path, const Column *column,
                         const onnxsurg_report *report)
{
    bool is_named = option_given(call, "--target");
    print_findings(call, report, &(FixHint){path, is_named ? column->name : NULL});
    print_styled(STYLE_BOLD, "%s", path);
    print(" for %s", column->name);
    if (!strstr(column->name, column->target->name)) {
        print(" (%s)", column->target->title);
    }
    print(": ");
    print_finding_counts(report);

    size_t fixable = 0;
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        fixable += onnxsurg_report_finding(report, i)->fixable;
    }
    if (fixable > 0 && fixable == onnxsurg_report_finding_count(report)) {
        print("; fix repairs %s", fixable == 1 ? "it" : "them all");
    } else if (fixable > 0) {
        print("; fix repairs %s of them", format_count(fixable).text);
    }
    end_line();
}

static void json_result(Json *json, const char *path, const Column *column,
                        const onnxsurg_report *report)
{
    json_begin_object(json, NULL);
    json_string(json, "model", path);
    json_string(json, "target", column->name);
    json_string(json, "release", column->target->name);
    json_findings(json, report);
    json_end_object(json);
}

/* As JSON, unless `json` is NULL. */
static void print_results(const Matrix *matrix, Json *json)
{
    const Invocation *call = matrix->call;
    for (size_t i = 0; i < call->operand_count * matrix->column_count; i++) {
        const char *path = call->operands[i / matrix->column_count];
        const Column *column = &matrix->columns[i % matrix->column_count];
        if (matrix->reports[i] && json) {
            json_result(json, path, column, matrix->reports[i]);
        } else if (matrix->reports[i]) {
            print_report(call, path, column, matrix->reports[i]);
        }
    }
}

static Style write_cell(const onnxsurg_report *report, char *cell)
{
    if (!report) {
        snprintf(cell, CELL_BYTES, "not checked");
        return STYLE_DIM;
    }
    size_t errors = onnxsurg_report_error_count(report);
    size_t count = errors > 0 ? errors : onnxsurg_report_finding_count(report);
    if (count == 0) {
        snprintf(cell, CELL_BYTES, "ok");
        return STYLE_GREEN;
    }
    bool fixable = true;
    for (size_t i = 0; i < onnxsurg_report_finding_count(report); i++) {
        const onnxsurg_finding *finding = onnxsurg_report_finding(report, i);
        fixable &= finding->fixable || (errors > 0 && finding->severity != ONNXSURG_SEVERITY_ERROR);
    }
    snprintf(cell, CELL_BYTES, "%zu %s%s%s", count, errors > 0 ? "error" : "warning",
             count == 1 ? "" : "s", fixable ? ", fixable" : "");
    return errors > 0 ? STYLE_RED : STYLE_YELLOW;
}

static int wider(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_table(const Matrix *matrix)
{
    const Invocation *call = matrix->call;
    char cell[CELL_BYTES];
    int path_width = wider(0, "model");
    int width = 0;
    for (size_t i = 0; i < call->operand_count * matrix->column_count; i++) {
        write_cell(matrix->reports[i], cell);
        path_width = wider(path_width, call->operands[i / matrix->column_count]);
        width = wider(wider(width, cell), matrix->columns[i % matrix->column_count].target->name);
    }
    size_t last = matrix->column_count - 1;
    print_styled(STYLE_BOLD, "%-*s", path_width, "model");
    for (size_t i = 0; i <= last; i++) {
        print_styled(STYLE_BOLD, "  %-*s", i < last ? width : 0, matrix->columns[i].target->name);
    }
    end_line();
    for (size_t row = 0; row < call->operand_count; row++) {
        print("%-*s", path_width, call->operands[row]);
        for (size_t i = 0; i <= last; i++) {
            Style style = write_cell(matrix->reports[row * matrix->column_count + i], cell);
            print_styled(style, "  %-*s", i < last ? width : 0, cell);
        }
        end_line();
    }
}

static void print_matrix(const Matrix *matrix)
{
    const Invocation *call = matrix->call;
    Json json = {0};
    bool is_json = option_given(call, "--json");
    if (call->operand_count * matrix->column_count == 1) {
        print_results(matrix, is_json ? &json : NULL);
    } else if (is_json) {
        json_begin_object(&json, NULL);
        json_begin_array(&json, "results");
        print_results(matrix, &json);
        json_end_array(&json);
        json_end_object(&json);
    } else {
        if (option_given(call, "--verbose")) {
            print_results(matrix, NULL);
            end_line();
        }
        print_table(matrix);
    }
}

static ExitStatus run(const Invocation *call)
{
    Strings names = option_values(call, "--target");
    size_t cell_count = call->operand_count * (names.count + 1);
    Matrix matrix = {
        .call = call,
        .columns = calloc(names.count + 1, sizeof *matrix.columns),
        .reports = calloc(cell_count, sizeof *matrix.reports),
    };
    bool has_room = matrix.columns && matrix.reports;
    ExitStatus status = has_room ? add_columns(&matrix, names) : fail("out of memory");
    if (has_room && status == EXIT_CLEAN) {
        status = fill(&matrix);
        for (size_t i = 0; status != EXIT_TROUBLE && i < matrix.column_count; i++) {
            warn_if_nearest(matrix.columns[i].name, matrix.columns[i].target);
        }
        print_matrix(&matrix);
    }
    for (size_t i = 0; has_room && i < cell_count; i++) {
        onnxsurg_report_free(matrix.reports[i]);
    }
    for (size_t i = 0; i < matrix.column_count; i++) {
        onnxsurg_targets_free(matrix.columns[i].found);
    }
    free(matrix.reports);
    free(matrix.columns);
    return status;
}

static const Option options[] = {
    {"--target", OPTION_LIST, "TARGET,...", "the runtimes and their releases (default: onnx)",
     "-t --runtime"},
    TARGET_FILE_OPTION,
    PLUGIN_OPTION,
    {"--ignore", OPTION_LIST, "RULE,...", "leave out the findings of these rules"},
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "MODEL...",
    .summary = "say what a runtime would refuse, and why",
    .description = "Lists everything in MODEL that the target would refuse or silently misread, "
                   "with the node, the cause, and whether fix can repair it. It needs neither the "
                   "runtime nor a GPU. For several models or targets it prints a table, and with "
                   "--verbose the findings too.\n" TARGETS_HELP,
    .examples = "onnxsurg check model.onnx\n"
                "onnxsurg check model.onnx --target ort\n"
                "onnxsurg check model.onnx --target trt8.6 --plugin MyOp --json\n"
                "onnxsurg check encoder.onnx decoder.onnx --target trt8.6,trt10,ort\n",
    .options = options,
    .traits = READS_MODEL | HAS_FINDINGS | PRINTS_JSON,
    .run = run,
};

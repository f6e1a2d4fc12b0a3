#include "ir/prune.h"
#include "passes/fold/internal.h"

static const Rewrite rewrites[] = {
    {"fold_constants", "Replace what is known beforehand by a constant", NULL, fold_constants},
    {"fold_constants", "Replace what is known beforehand by a constant", "CastLike",
     fold_cast_like},
    {"fold_loop", "Run a loop over constants", "Loop", fold_loop},
    {"fold_loop", "Run a loop over constants", "Scan", fold_scan},
    {"fold_sequence_at", "Read an item of a sequence from where it was made", "SequenceAt",
     fold_sequence_at},
    {"fold_sequence_concat", "Join the items of a known sequence with Concat", "ConcatFromSequence",
     fold_sequence_concat},
    {"fold_sequence_split", "Make a known number of pieces with Split", "SplitToSequence",
     fold_sequence_split},
    {"fold_optional_get", "Read the content of an optional from where it was made",
     "OptionalGetElement", fold_optional_get},
    {"fold_dropped_window", "Give a pool pads that leave out the window that ceil_mode drops",
     "AveragePool LpPool MaxPool", fold_dropped_window},
    {"inline_if", "Replace an If by the branch that it always takes", .on_model = inline_known_ifs},
    {"inline_loop", "Replace a Loop that runs once or never by what it does",
     .on_model = inline_short_loops},
    {"unroll_loop", "Replace a Loop of known length by copies of its body",
     .on_model = unroll_loops, .flags = REWRITE_OPT_IN},
};

static Folding folding_of(const FoldOptions *options)
{
    if (options && options->all) {
        return (Folding){LIMIT_FOLD_BYTES, true};
    }
    uint64_t limit = options && options->size_limit ? options->size_limit : LIMIT_FOLD_GROWTH;
    return (Folding){limit < LIMIT_FOLD_BYTES ? limit : LIMIT_FOLD_BYTES};
}

static Status add_rewrites(RewriteSet *set, const Folding *folding)
{
    Rewrite *copies = arena_copy(&set->arena, rewrites, COUNT_OF(rewrites), sizeof *rewrites);
    const Folding *settings = arena_copy(&set->arena, folding, 1, sizeof *folding);
    if (!copies || !settings) {
        return context_out_of_memory(set->context);
    }
    for (size_t i = 0; i < COUNT_OF(rewrites); i++) {
        copies[i].data = settings;
    }
    TRY(rewrite_set_add(set, copies, COUNT_OF(rewrites)));
    return rewrite_set_add(set, &pass_sliced_sizes, 1);
}

Status fold_add_rewrites(RewriteSet *set, const FoldOptions *options)
{
    Folding folding = folding_of(options);
    return add_rewrites(set, &folding);
}

Status folding_run(Model *model, const Folding *folding, Report *report)
{
    RewriteSet set;
    rewrite_set_init(&set, &model->context);
    Rewriter *rewriter = rewriter_new(model, &(RewriteOptions){.report = report});
    Status status = rewriter ? add_rewrites(&set, folding) : ONNXSURG_ERROR_MEMORY;
    if (status == ONNXSURG_OK) {
        status = rewriter_run(rewriter, &set);
    }
    rewriter_free(rewriter);
    rewrite_set_free(&set);
    return status;
}

Status fold_model(Model *model, const FoldOptions *options, Report *report)
{
    Folding folding = folding_of(options);
    TRY(model_prune(model, NULL));
    TRY(folding_run(model, &folding, report));
    return model_prune(model, NULL);
}

Data *fold_evaluate(Tensor *tensor)
{
    Folding folding = folding_of(&(FoldOptions){.all = true});
    Data *result = data_retain(tensor->value.data);
    if (!result) {
        evaluate_query(&folding, &(Query){.wanted = &tensor, .wanted_count = 1}, &result);
    }
    return result;
}

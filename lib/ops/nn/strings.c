/* Ops on strings and encoded images. */
#include "ops/families.h"
#include "ops/nn/sizes.h"

static void infer_string_concat(Inference *call)
{
    infer_broadcast(call, 0, 0, 2);
}

static void infer_string_normalizer(Inference *call)
{
    int rank = infer_rank(call, 0);
    const Expr **dims = rank >= 1 ? infer_shape_like(call, 0, infer_input(call, 0)) : NULL;
    if (dims && (attribute_length(call, "stopwords") > 0 || expr_lower_bound(dims[rank - 1]) < 1)) {
        /* When nothing is left, the result is one empty string. */
        const Expr *most = sym_max(call->sym, dims[rank - 1], sym_int(call->sym, 1));
        dims[rank - 1] = infer_data_dependent(call, 0, rank - 1, most);
    }
}

static void infer_string_split(Inference *call)
{
    int rank = infer_rank(call, 0);
    if (rank >= 0) {
        infer_added_axis(call, 0, rank, infer_data_dependent(call, 0, rank, NULL));
        infer_shape_like(call, 1, infer_input(call, 0));
    }
}

static void infer_tf_idf(Inference *call)
{
    Ints places = infer_ints(call, "ngram_indexes");
    int64_t last = -1;
    for (size_t i = 0; i < places.count; i++) {
        last = places.values[i] > last ? places.values[i] : last;
    }
    const Expr *count = last >= 0 ? sym_add_int(call->sym, sym_int(call->sym, last), 1) : NULL;
    infer_resized_axis(call, 0, infer_rank(call, 0) - 1, count);
}

static void infer_image_decoder(Inference *call)
{
    bool gray = attribute_is(call, "pixel_format", "RGB", "Grayscale");
    const Expr *height = infer_data_dependent(call, 0, 0, NULL);
    const Expr *width = infer_data_dependent(call, 0, 1, NULL);
    set_dims(call, 0, 3, (const Expr *[]){height, width, sym_int(call->sym, gray ? 1 : 3)});
}

static const Op ops[] = {
    {"ImageDecoder", infer_image_decoder, .fails_on = 1},
    {"RegexFullMatch", infer_same_shape, .axes = "...->..."},
    {"StringConcat", infer_string_concat, .axes = "...,...->..."},
    {"StringNormalizer", infer_string_normalizer, .traits = OP_DATA_DEPENDENT},
    {"StringSplit", infer_string_split, .traits = OP_DATA_DEPENDENT},
    {"TfIdfVectorizer", infer_tf_idf, .axes = "n_->n_"},
};

const OpFamily string_family = {"", ops, COUNT_OF(ops)};

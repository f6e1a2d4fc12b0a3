/* The ops of ai.onnx.ml. A size on which runtimes differ is left unknown. */
#include "ops/families.h"
#include "ops/nn/sizes.h"
#include "ops/operands.h"

/* The input is one sample, or a row for each. */
static const Expr *sample_count(Inference *call)
{
    return infer_rank(call, 0) == 1 ? sym_int(call->sym, 1) : infer_dim(call, 0, 0);
}

static DType label_type(const Inference *call)
{
    return attribute_length(call, "classlabels_strings") > 0 ? ONNXSURG_STRING : ONNXSURG_INT64;
}

static void infer_classifier(Inference *call)
{
    const Expr *dims[] = {sample_count(call), NULL};
    infer_set_dtype(call, 0, label_type(call));
    set_dims(call, 0, 1, dims);
    set_dims(call, 1, 2, dims);
}

static void infer_regressor(Inference *call)
{
    const Expr *targets = attribute_size(call, "n_targets");
    if (!targets) {
        targets = attribute_size(call, "targets");
    }
    set_dims(call, 0, 2, (const Expr *[]){sample_count(call), targets});
}

static void infer_svm_regressor(Inference *call)
{
    set_dims(call, 0, 2, (const Expr *[]){sample_count(call), sym_int(call->sym, 1)});
}

/* These swap strings and integers. */
static void infer_category_mapper(Inference *call)
{
    infer_same_shape(call);
    if (infer_dtype(call, 0) != ONNXSURG_UNDEFINED) {
        bool from_strings = infer_dtype(call, 0) == ONNXSURG_STRING;
        infer_set_dtype(call, 0, from_strings ? ONNXSURG_INT64 : ONNXSURG_STRING);
    }
}

static void infer_label_encoder(Inference *call)
{
    if (call->version < 2) {
        infer_category_mapper(call);
        return;
    }
    infer_same_shape(call);
    const Data *values = node_data(call->node, "values_tensor");
    if (values) {
        infer_set_dtype(call, 0, values->dtype);
    } else if (attribute_length(call, "values_strings") > 0) {
        infer_set_dtype(call, 0, ONNXSURG_STRING);
    } else if (attribute_length(call, "values_int64s") > 0) {
        infer_set_dtype(call, 0, ONNXSURG_INT64);
    } else if (attribute_length(call, "values_floats") > 0) {
        infer_set_dtype(call, 0, ONNXSURG_FLOAT);
    }
}

static void infer_one_hot_encoder(Inference *call)
{
    size_t count = attribute_length(call, "cats_int64s") + attribute_length(call, "cats_strings");
    infer_added_axis(call, 0, infer_rank(call, 0), sym_int(call->sym, (int64_t)count));
}

static void infer_feature_extractor(Inference *call)
{
    int rank = infer_rank(call, 0);
    if (rank >= 2) {
        infer_resized_axis(call, 0, rank - 1, value_count(call->sym, infer_input(call, 1)));
    }
}

static void infer_feature_vectorizer(Inference *call)
{
    Ints widths = infer_ints(call, "inputdimensions");
    const Expr *width = widths.count > 0 ? sym_int(call->sym, 0) : NULL;
    for (size_t i = 0; i < widths.count; i++) {
        width = sym_add_int(call->sym, width, widths.values[i]);
    }
    set_dims(call, 0, 2, (const Expr *[]){sample_count(call), width});
}

static void infer_cast_map(Inference *call)
{
    DType dtype = ONNXSURG_FLOAT;
    if (attribute_is(call, "cast_to", "", "TO_STRING")) {
        dtype = ONNXSURG_STRING;
    } else if (attribute_is(call, "cast_to", "", "TO_INT64")) {
        dtype = ONNXSURG_INT64;
    }
    infer_set_dtype(call, 0, dtype);
}

static void infer_dict_vectorizer(Inference *call)
{
    const Value *map = infer_input(call, 0);
    if (map && map->inner) {
        infer_set_dtype(call, 0, map->inner->dtype);
    }
}

static void infer_zip_map(Inference *call)
{
    Value *parts = arena_new(call->scratch, 2, sizeof *parts);
    if (parts) {
        parts[0] = (Value){.kind = TYPE_TENSOR, .dtype = ONNXSURG_FLOAT};
        parts[1] = (Value){.kind = TYPE_MAP, .dtype = label_type(call), .inner = &parts[0]};
        call->outputs[0] = (Value){.kind = TYPE_SEQUENCE, .inner = &parts[1]};
    }
}

static const Op ops[] = {
    {"ArrayFeatureExtractor", infer_feature_extractor},
    {"Binarizer", infer_same_shape, .axes = "...->..."},
    {"CastMap", infer_cast_map},
    {"CategoryMapper", infer_category_mapper, .axes = "...->..."},
    {"DictVectorizer", infer_dict_vectorizer},
    {"FeatureVectorizer", infer_feature_vectorizer},
    {"Imputer", infer_same_shape, .axes = "..._->..._"},
    {"LabelEncoder", infer_label_encoder, .axes = "...->..."},
    {"LinearClassifier", infer_classifier, .axes = "n_->n,n_"},
    {"LinearRegressor", infer_regressor, .axes = "n_->n_"},
    {"Normalizer", infer_same_shape, .axes = "n_->n_"},
    {"OneHotEncoder", infer_one_hot_encoder, .axes = "...->..._"},
    {"SVMClassifier", infer_classifier, .axes = "n_->n,n_"},
    {"SVMRegressor", infer_svm_regressor, .axes = "n_->n_"},
    {"Scaler", infer_same_shape, .axes = "..._->..._"},
    {"TreeEnsemble", infer_regressor, .axes = "n_->n_"},
    {"TreeEnsembleClassifier", infer_classifier, .axes = "n_->n,n_"},
    {"TreeEnsembleRegressor", infer_regressor, .axes = "n_->n_"},
    {"ZipMap", infer_zip_map},
};

const OpFamily classical_family = {"ai.onnx.ml", ops, COUNT_OF(ops)};

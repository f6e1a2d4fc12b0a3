#include <onnxsurg/type.h>

#include "api/call.h"
#include "base/checked.h"
#include "ir/declared.h"
#include "ir/model.h"

_Static_assert((int)TYPE_OPAQUE == (int)ONNXSURG_TYPE_OPAQUE, "the two enums are numbered alike");

static Status hand_out(Model *model, const DeclaredType *made, const onnxsurg_type **type)
{
    const DeclaredType *kept = declared_copy(model, made);
    if (!kept) {
        return finish_failed(model);
    }
    *type = public_type(kept);
    return ONNXSURG_OK;
}

static Status new_shaped(Model *model, DeclaredType made, const onnxsurg_dim *dims,
                         const onnxsurg_type **type)
{
    REQUIRE(model);
    REQUIRE_ARRAY(dims, made.rank);
    REQUIRE(type);
    TRY(check_dtype(made.dtype));
    if (made.rank < -1 || made.rank > LIMIT_RANK) {
        return FAIL(made.rank < 0 ? ONNXSURG_ERROR_ARGUMENT : ONNXSURG_ERROR_LIMIT,
                    "a rank is from -1 to %d, not %d", LIMIT_RANK, made.rank);
    }

    DeclaredDim declared[LIMIT_RANK] = {0};
    for (int i = 0; i < made.rank; i++) {
        if (dims[i].name) {
            TRY(intern(model, dims[i].name, &declared[i].name));
        } else if (dims[i].value >= 0) {
            declared[i] = (DeclaredDim){.has_value = true, .value = dims[i].value};
        }
    }
    made.dims = declared;
    return hand_out(model, &made, type);
}

static Status new_container(Model *model, TypeKind kind, DType key, const DeclaredType *inner,
                            const onnxsurg_type **type)
{
    REQUIRE(model);
    REQUIRE(inner);
    REQUIRE(type);

    int depth = 0;
    for (const DeclaredType *level = inner; level; level = level->inner) {
        depth++;
    }
    if (depth >= LIMIT_NESTING) {
        return FAIL(ONNXSURG_ERROR_LIMIT, "types may be nested %d deep", LIMIT_NESTING);
    }
    DeclaredType made = {.kind = kind, .dtype = key, .rank = -1, .inner = inner};
    return hand_out(model, &made, type);
}

Status onnxsurg_type_new_tensor(Model *model, DType dtype, int rank, const onnxsurg_dim *dims,
                                const onnxsurg_type **type)
{
    return new_shaped(model, (DeclaredType){.kind = TYPE_TENSOR, .dtype = dtype, .rank = rank},
                      dims, type);
}

Status onnxsurg_type_new_sparse(Model *model, DType dtype, int rank, const onnxsurg_dim *dims,
                                const onnxsurg_type **type)
{
    return new_shaped(model, (DeclaredType){.kind = TYPE_SPARSE, .dtype = dtype, .rank = rank},
                      dims, type);
}

Status onnxsurg_type_new_sequence(Model *model, const onnxsurg_type *inner,
                                  const onnxsurg_type **type)
{
    return new_container(model, TYPE_SEQUENCE, ONNXSURG_UNDEFINED, inner_type(inner), type);
}

Status onnxsurg_type_new_optional(Model *model, const onnxsurg_type *inner,
                                  const onnxsurg_type **type)
{
    return new_container(model, TYPE_OPTIONAL, ONNXSURG_UNDEFINED, inner_type(inner), type);
}

Status onnxsurg_type_new_map(Model *model, DType key, const onnxsurg_type *inner,
                             const onnxsurg_type **type)
{
    if (!dtype_is_integer(key) && key != ONNXSURG_STRING) {
        return FAIL(ONNXSURG_ERROR_ARGUMENT, "a map's keys are integers or strings, not %s",
                    dtype_name(key));
    }
    return new_container(model, TYPE_MAP, key, inner_type(inner), type);
}

onnxsurg_type_kind onnxsurg_type_kind_of(const onnxsurg_type *type)
{
    return type ? (onnxsurg_type_kind)inner_type(type)->kind : ONNXSURG_TYPE_UNKNOWN;
}

DType onnxsurg_type_dtype(const onnxsurg_type *type)
{
    return type ? inner_type(type)->dtype : ONNXSURG_UNDEFINED;
}

int onnxsurg_type_rank(const onnxsurg_type *type)
{
    onnxsurg_type_kind kind = onnxsurg_type_kind_of(type);
    return kind == ONNXSURG_TYPE_TENSOR || kind == ONNXSURG_TYPE_SPARSE ? inner_type(type)->rank
                                                                        : -1;
}

onnxsurg_dim onnxsurg_type_dim(const onnxsurg_type *type, int axis)
{
    if (!normalize_axis(axis, onnxsurg_type_rank(type), &axis)) {
        return (onnxsurg_dim){-1, NULL};
    }

    Name name = inner_type(type)->dims[axis].name;
    return (onnxsurg_dim){declared_size(inner_type(type), axis), name && *name ? name : NULL};
}

const onnxsurg_type *onnxsurg_type_inner(const onnxsurg_type *type)
{
    return type ? public_type(inner_type(type)->inner) : NULL;
}

Status onnxsurg_type_text(Model *model, const onnxsurg_type *type, const char **text)
{
    REQUIRE(model);
    REQUIRE(text);

    Text printed = {.context = &model->context};
    declared_print(inner_type(type), &printed);
    Name name = model_name(model, text_string(&printed));
    text_free(&printed);
    TRY(finish(model, ONNXSURG_OK));
    *text = name;
    return ONNXSURG_OK;
}

Status adopt_type(Model *model, const onnxsurg_type *type, const DeclaredType **own)
{
    *own = type ? declared_copy(model, inner_type(type)) : NULL;
    return finish(model, ONNXSURG_OK);
}

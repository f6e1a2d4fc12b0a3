/* Ops that read an image at computed places. */
#include "ops/draft.h"
#include "ops/families.h"
#include "ops/nn/sizes.h"

static void infer_grid_sample(Inference *call)
{
    int rank = infer_rank(call, 0) >= 0 ? infer_rank(call, 0) : infer_rank(call, 1);
    if (rank < 3 || !require_rank(call, 1, rank, "the grid")) {
        return;
    }
    const Expr **dims = infer_shape(call, 0, rank);
    if (!dims) {
        return;
    }
    infer_equal(call, infer_dim(call, 1, -1), sym_int(call->sym, rank - 2),
                "the last size of the grid and the number of spatial axes");
    dims[0] = infer_equal(call, infer_dim(call, 0, 0), infer_dim(call, 1, 0),
                          "the batch sizes of the input and the grid");
    dims[1] = infer_dim(call, 0, 1);
    for (int axis = 2; axis < rank; axis++) {
        dims[axis] = infer_dim(call, 1, axis - 1);
    }
}

static void infer_affine_grid(Inference *call)
{
    int64_t rank = value_static_dim(infer_input(call, 1), 0);
    const Expr **dims = rank == 4 || rank == 5 ? infer_shape(call, 0, rank) : NULL;
    if (!dims) {
        return;
    }
    dims[0] = infer_element(call, 1, 0);
    for (int64_t axis = 2; axis < rank; axis++) {
        dims[axis - 1] = infer_element(call, 1, (size_t)axis);
    }
    dims[rank - 1] = sym_int(call->sym, rank - 2);
}

static void infer_roi_align(Inference *call)
{
    if (!require_rank(call, 0, 4, "the input") || !require_rank(call, 1, 2, "rois")) {
        return;
    }
    const Expr *regions = infer_equal(call, infer_dim(call, 1, 0), infer_dim(call, 2, 0),
                                      "the lengths of rois and batch_indices");
    const Expr *dims[] = {regions, infer_dim(call, 0, 1), attribute_size(call, "output_height"),
                          attribute_size(call, "output_width")};
    set_dims(call, 0, COUNT_OF(dims), dims);
}

static void infer_max_roi_pool(Inference *call)
{
    Ints pooled = infer_ints(call, "pooled_shape");
    if (pooled.state == OPERAND_KNOWN && pooled.count == 2 && pooled.values[0] > 0 &&
        pooled.values[1] > 0) {
        const Expr *dims[] = {infer_dim(call, 1, 0), infer_dim(call, 0, 1),
                              sym_int(call->sym, pooled.values[0]),
                              sym_int(call->sym, pooled.values[1])};
        set_dims(call, 0, COUNT_OF(dims), dims);
    }
}

static void state_roi_coordinates(Draft *draft)
{
    draft_set_string(draft, "coordinate_transformation_mode", "output_half_pixel");
}

static void imply_roi_coordinates(Draft *draft)
{
    if (!draft_string_is(draft, "coordinate_transformation_mode", "half_pixel",
                         "output_half_pixel")) {
        draft_block(draft, "", "the coordinates half_pixel need opset 16");
    }
    draft_drop(draft, "coordinate_transformation_mode");
}

static void rename_mode(Draft *draft, const char *from, const char *to)
{
    if (draft_string_is(draft, "mode", "", from)) {
        draft_set_string(draft, "mode", to);
    }
}

static void to_modes_of_any_rank(Draft *draft)
{
    rename_mode(draft, "bilinear", "linear");
    rename_mode(draft, "bicubic", "cubic");
}

static void to_modes_of_images(Draft *draft)
{
    if (value_rank(draft_value(draft, 0)) != 4 && value_rank(draft_value(draft, 1)) != 4) {
        draft_block(draft, NULL, "GridSample takes only images of rank 4 before opset 20");
    }
    rename_mode(draft, "linear", "bilinear");
    rename_mode(draft, "cubic", "bicubic");
}

static const OpChange grid_sample_changes[] = {{20, to_modes_of_any_rank, to_modes_of_images}, {0}};

static const OpChange roi_align_changes[] = {{16, state_roi_coordinates, imply_roi_coordinates},
                                             {0}};

static const Op ops[] = {
    {"AffineGrid", infer_affine_grid, .traits = OP_NEEDS_FLOAT32},
    {"GridSample", infer_grid_sample, .axes = "nc*,n*->nc*", .changes = grid_sample_changes},
    {"MaxRoiPool", infer_max_roi_pool, .axes = "_c__,r_->rc__", .fails_on = 1U << 1},
    {"RoiAlign", infer_roi_align, .axes = "_c__,r_,r->rc__", .changes = roi_align_changes,
     .fails_on = 1U << 2},
};

const OpFamily sampling_family = {"", ops, COUNT_OF(ops)};

#include "passes/shape/rewrites.h"

#define RESHAPES "Reshape Flatten Squeeze Unsqueeze"

static const Rewrite rewrites[] = {
    {"drop_unchanged_shape", "Remove a Slice, Expand, Tile, Pad or Split that changes nothing",
     "Slice Expand Tile Pad Split CenterCropPad", drop_unchanged_shape},
    {"drop_overwritten_data", "Replace a ScatterND that overwrites everything by its updates",
     "ScatterND", drop_overwritten_data},
    {"merge_layout_chain", "Shorten a chain of reshapes and transpositions", RESHAPES " Transpose",
     merge_layout_chain},
    {"move_into_fill", "Make a ConstantOfShape in the shape that the next node gives it",
     RESHAPES " Transpose Slice Split Gather Expand Tile Resize", move_into_fill},
    {"transpose_before_repeat", "Transpose a constant before it is repeated", "Transpose",
     transpose_before_repeat},
    {"gather_to_window", "Write a Gather whose indices only count as a Slice or a reshape",
     "Gather GatherND", gather_to_window},
    {"gather_keeps_axis", "Reshape the indices of a Gather instead of its result", RESHAPES,
     gather_keeps_axis},
    {"constant_reshape_target", "Give a Reshape a constant target, with 0 and -1", "Reshape",
     constant_reshape_target},
    {"drop_reshape_allowzero", "Remove an allowzero that makes no difference", "Reshape",
     drop_reshape_allowzero},
    {"expand_to_unsqueeze", "Write an Expand that only adds axes as an Unsqueeze", "Expand",
     expand_to_unsqueeze},
    {"merge_expands", "Merge two Expands", "Expand", merge_expands},
    {"drop_needless_broadcast", "Leave repetition to the elementwise ops that follow",
     "Expand Tile ConstantOfShape Unsqueeze Slice GatherElements Less LessOrEqual Greater "
     "GreaterOrEqual",
     drop_needless_broadcast},
    {"constant_expand_target", "Give an Expand a constant target", "Expand",
     constant_expand_target},
    {"constant_slice_bounds", "Count the bounds of a Slice from the end", "Slice",
     constant_slice_bounds},
    {"resize_by_scales", "Give a Resize constant scales in place of computed sizes", "Resize",
     resize_by_scales},
    {"merge_slices", "Merge two Slices along different axes", "Slice", merge_slices},
    {"merge_parts", "Take a part of a part in one step", "Slice Gather", merge_parts},
    {"part_of_concat", "Take a part of a Concat from the input that holds it", "Slice Gather Split",
     part_of_concat},
    {"reorder_before_split", "Reshape and transpose equal parts once, before one Split",
     "Split Slice Gather", reorder_before_split},
    {"slices_to_split", "Write Slices or Gathers that tile an axis as one Split", "Slice Gather",
     slices_to_split},
    {"flatten_concat", "Merge nested Concats, and drop empty inputs", "Concat", flatten_concat},
    {"concat_of_parts", "Write a Concat of one tensor's parts as one Slice or Gather", "Concat",
     concat_of_parts},
    {"rebuild_sizes", "Compute each size once, in the fewest nodes", .on_model = rebuild_sizes},
};

Status add_shape_rewrites(RewriteSet *set)
{
    return rewrite_set_add(set, rewrites, COUNT_OF(rewrites));
}

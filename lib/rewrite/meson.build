lib_sources += files(
  'driver.c',
  'edit.c',
  'edit_adopt.c',
  'edit_check.c',
  'edit_commit.c',
  'edit_emit.c',
  'edit_gain.c',
  'edit_names.c',
  'edit_operands.c',
  'edit_reshape.c',
  'edit_rounding.c',
  'edit_shorthand.c',
  'op_index.c',
  'queries.c',
  'refusals.c',
  'rewrite_set.c',
  'rewriter.c',
  'worklist.c',
)

subdir('rules')

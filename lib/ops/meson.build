lib_sources += files(
  'axes.c',
  'bounds.c',
  'cost.c',
  'draft.c',
  'draft_steps.c',
  'evaluation.c',
  'inference.c',
  'op.c',
  'operands.c',
)
subdir('math')
subdir('move')
subdir('nn')
subdir('control')

lib_sources += files(
  'axes.c',
  'cost.c',
  'evaluation.c',
  'inference.c',
  'op.c',
  'operands.c',
)
subdir('math')
subdir('move')
subdir('nn')
subdir('control')

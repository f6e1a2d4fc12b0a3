lib_sources += files(
  'evaluation.c',
  'inference.c',
  'op.c',
  'operands.c',
)
subdir('math')
subdir('move')
subdir('nn')
subdir('control')

lib_sources += files(
  'branches.c',
  'constants.c',
  'evaluate.c',
  'fold.c',
  'loops.c',
  'overridable.c',
  'pool_size.c',
  'sequences.c',
  'slice_size.c',
  'unroll.c',
)

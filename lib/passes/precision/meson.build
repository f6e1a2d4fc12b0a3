lib_sources += files(
  'apply.c',
  'float16.c',
  'int32.c',
  'plan.c',
  'precision.c',
  'ranges.c',
)

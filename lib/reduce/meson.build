lib_sources += files(
  'cure.c',
  'cut.c',
  'reduce.c',
  'sample.c',
  'search.c',
  'weights.c',
)

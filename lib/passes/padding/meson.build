lib_sources += files(
  'indexing.c',
  'mapped.c',
  'padded.c',
  'sizes.c',
  'sources.c',
  'stated_counts.c',
  'sweep.c',
)

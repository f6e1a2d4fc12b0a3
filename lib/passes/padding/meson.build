lib_sources += files(
  'guard.c',
  'indexing.c',
  'mapped.c',
  'padded.c',
  'padding.c',
  'sizes.c',
  'sources.c',
  'stated_counts.c',
  'sweep.c',
)

lib_sources += files(
  'guard.c',
  'indexing.c',
  'iterations.c',
  'mapped.c',
  'padded.c',
  'padding.c',
  'paste.c',
  'sizes.c',
  'sources.c',
  'stated_counts.c',
  'sweep.c',
)

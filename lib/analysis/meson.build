lib_sources += files(
  'analysis.c',
  'calls.c',
  'constants.c',
  'findings.c',
  'input_sizes.c',
  'query.c',
  'sizes.c',
  'sources.c',
  'store.c',
  'types.c',
  'update.c',
  'visit.c',
)

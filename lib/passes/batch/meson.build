lib_sources += files(
  'batch.c',
  'emit.c',
  'follow.c',
  'gathers.c',
  'mapped.c',
  'moves.c',
  'relaid.c',
  'sizes.c',
)

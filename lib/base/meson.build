lib_sources += files(
  'arena.c',
  'array.c',
  'context.c',
  'encoding.c',
  'error.c',
  'map.c',
  'names.c',
  'report.c',
  'spelling.c',
  'system.c',
  'text.c',
  'words.c',
)

lib_sources += files(
  'encoding.c',
  'spelling.c',
  'system.c',
  'words.c',
)

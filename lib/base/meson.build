lib_sources += files(
  'encoding.c',
  'system.c',
  'words.c',
)

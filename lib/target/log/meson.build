lib_sources += files(
  'clean.c',
  'clues.c',
  'explain.c',
  'mishaps.c',
  'pattern.c',
  'release.c',
  'scan.c',
)

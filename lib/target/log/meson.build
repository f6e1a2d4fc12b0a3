lib_sources += files(
  'clean.c',
  'clues.c',
  'explain.c',
  'findings.c',
  'mishaps.c',
  'pattern.c',
  'release.c',
  'scan.c',
)

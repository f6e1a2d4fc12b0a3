lib_sources += files(
  'clean.c',
  'explain.c',
  'findings.c',
  'pattern.c',
  'release.c',
  'scan.c',
)

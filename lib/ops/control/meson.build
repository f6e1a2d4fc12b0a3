lib_sources += files(
  'branch.c',
  'families.c',
  'join.c',
  'loop.c',
)

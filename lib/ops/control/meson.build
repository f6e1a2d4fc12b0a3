lib_sources += files(
  'branch.c',
  'families.c',
  'join.c',
  'lists.c',
  'loop.c',
)

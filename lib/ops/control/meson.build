lib_sources += files(
  'branch.c',
  'join.c',
  'lists.c',
  'loop.c',
)

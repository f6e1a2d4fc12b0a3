lib_sources += files(
  'broadcast.c',
  'cast.c',
  'formats.c',
  'view.c',
)

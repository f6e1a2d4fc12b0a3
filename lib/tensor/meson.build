lib_sources += files(
  'broadcast.c',
  'cast.c',
  'compare.c',
  'data.c',
  'dtype.c',
  'extent.c',
  'formats.c',
  'packing.c',
  'source.c',
  'view.c',
)

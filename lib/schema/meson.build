lib_sources += files(
  'schema.c',
)

lib_sources += files(
  'families.c',
)

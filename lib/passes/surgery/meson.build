lib_sources += files(
  'bypass.c',
  'dim_names.c',
  'interface.c',
  'set_attribute.c',
  'strip.c',
  'typed_values.c',
)

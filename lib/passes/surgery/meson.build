lib_sources += files(
  'bypass.c',
  'detector.c',
  'fragment.c',
  'interface.c',
  'nms.c',
  'preprocessing.c',
  'set_attribute.c',
  'strip.c',
  'typed_values.c',
)

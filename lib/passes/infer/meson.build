lib_sources += files(
  'annotate.c',
  'input_shapes.c',
  'shape_text.c',
)

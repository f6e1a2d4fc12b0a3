lib_sources += files(
  'annotate.c',
  'input_shapes.c',
  'resize.c',
  'shape_text.c',
)

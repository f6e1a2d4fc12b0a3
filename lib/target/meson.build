lib_sources += files(
  'ort/kernels.c',
  'ort/release_1_16.gen.c',
  'ort/release_1_20.gen.c',
  'ort/release_1_24.gen.c',
  'ort/release_1_32.gen.c',
)

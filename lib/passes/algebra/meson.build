lib_sources += files(
  'channels.c',
  'elementwise.c',
  'input_affine.c',
  'matrix_products.c',
  'output_affine.c',
  'rewrites.c',
  'zero_state.c',
)

rule_files += files(
  'activations.rules',
  'chains.rules',
  'normalizations.rules',
  'padding.rules',
  'products.rules',
)

lib_sources += files(
  'attention.c',
  'einsum.c',
  'emit.c',
  'grid_sample.c',
  'loop_list.c',
  'lower.c',
)
rule_files += files(
  'lower_activations.rules',
  'lower_arithmetic.rules',
  'lower_contrib.rules',
  'lower_contrib_attention.rules',
  'lower_layers.rules',
  'lower_movement.rules',
  'lower_quantized.rules',
)

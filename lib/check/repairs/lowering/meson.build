lib_sources += files(
  'bitwise.c',
  'loops.c',
  'lowering.c',
  'pooling.c',
  'ranks.c',
  'recurrent.c',
  'resize.c',
  'transpose.c',
)
rule_files += files(
  'indexing_ops.rules',
  'integer_ops.rules',
  'other_forms.rules',
  'padding_forms.rules',
  'quantization_forms.rules',
  'rare_ops.rules',
  'resize_forms.rules',
)

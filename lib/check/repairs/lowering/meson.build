lib_sources += files(
  'loops.c',
  'lowering.c',
  'pooling.c',
  'ranks.c',
  'recurrent.c',
  'resize.c',
)
rule_files += files(
  'other_forms.rules',
  'padding_forms.rules',
  'quantization_forms.rules',
  'rare_ops.rules',
  'resize_forms.rules',
)

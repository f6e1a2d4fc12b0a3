lib_sources += files(
  'branches.c',
  'integers.c',
  'masks.c',
  'narrow_integers.c',
  'ports.c',
  'repairs.c',
  'spellings.c',
)
rule_files += files(
  'tensorrt_forms.rules',
  'tensorrt_opt_in.rules',
  'tensorrt_types.rules',
)

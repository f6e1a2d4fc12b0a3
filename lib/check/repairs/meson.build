lib_sources += files(
  'assignments.c',
  'baked_sizes.c',
  'branches.c',
  'constants.c',
  'declarations.c',
  'forms.c',
  'illegal_types.c',
  'integers.c',
  'intended_types.c',
  'masks.c',
  'mixed_types.c',
  'narrow_integers.c',
  'opsets.c',
  'ports.c',
  'repairs.c',
  'spellings.c',
  'stamps.c',
  'widening.c',
)
rule_files += files(
  'missing_types.rules',
  'node_forms.rules',
  'node_types.rules',
  'operand_ranks.rules',
  'opt_in.rules',
)
subdir('lowering')

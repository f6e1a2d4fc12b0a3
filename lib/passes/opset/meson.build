lib_sources += files(
  'convert.c',
  'draft.c',
  'fit.c',
  'ir_version.c',
  'obstacles.c',
  'restamp.c',
  'steps_early.c',
  'steps_late.c',
  'versions.c',
  'widen.c',
)
rule_files += files(
  'changed_meanings.rules',
  'older_forms.rules',
)

lib_sources += files(
  'convert.c',
  'fit.c',
  'ir_version.c',
  'obstacles.c',
  'restamp.c',
  'versions.c',
  'widen.c',
)
rule_files += files(
  'changed_meanings.rules',
  'older_forms.rules',
)

lib_sources += files(
  'check.c',
  'fix.c',
  'fixer.c',
  'guard.c',
  'inlined.c',
  'listed_weights.c',
  'repair_set.c',
  'survey.c',
)
subdir('repairs')

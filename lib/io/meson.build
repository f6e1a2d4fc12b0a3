subdir('binary')
subdir('text')
lib_sources += files(
  'data_files.c',
  'distinct_names.c',
  'external_plan.c',
  'load.c',
  'origin.c',
  'path.c',
  'recognize.c',
  'save.c',
  'save_external.c',
  'scope.c',
  'staged_file.c',
  'writable.c',
)

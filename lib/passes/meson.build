lib_sources += files(
  'common_subexpressions.c',
  'dead_nodes.c',
  'duplicate_weights.c',
  'inline_functions.c',
  'unique_names.c',
  'unused_imports.c',
)
subdir('shape')
subdir('fold')
subdir('precision')

lib_sources += files(
  'assumptions.c',
  'common_subexpressions.c',
  'dead_nodes.c',
  'duplicate_weights.c',
  'inline_functions.c',
  'simplify.c',
  'stale_shapes.c',
  'unique_names.c',
  'unused_imports.c',
)
rule_files += files(
  'no_ops.rules',
)

subdir('shape')
subdir('fold')
subdir('precision')
subdir('infer')
subdir('lower')
subdir('padding')
subdir('opset')
subdir('surgery')
subdir('batch')
subdir('algebra')
subdir('fuse')
subdir('inspect')
subdir('parts')
subdir('verify')

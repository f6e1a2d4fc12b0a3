lib_sources += files(
  'extract.c',
  'merge.c',
  'merge_dim_names.c',
  'merge_headers.c',
  'merge_joints.c',
  'part.c',
  'replace_weights.c',
  'split.c',
)

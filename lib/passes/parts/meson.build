lib_sources += files(
  'extract.c',
  'fuse.c',
  'fuse_function.c',
  'merge.c',
  'merge_dim_names.c',
  'merge_headers.c',
  'merge_connections.c',
  'part.c',
  'replace_weights.c',
  'split.c',
)

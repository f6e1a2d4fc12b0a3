lib_sources += files(
  'counts.c',
  'diff.c',
  'diff_graphs.c',
  'diff_outlines.c',
  'dot.c',
  'hashes.c',
  'multiply_adds.c',
  'neighbours.c',
  'pairing.c',
  'print.c',
  'sample_sizes.c',
  'summary.c',
)

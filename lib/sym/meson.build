lib_sources += files(
  'bounds.c',
  'compare.c',
  'division.c',
  'extremes.c',
  'inspect.c',
  'polynomial.c',
  'print.c',
  'table.c',
)

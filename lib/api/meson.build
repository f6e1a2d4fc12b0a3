lib_sources += files(
  'base.c',
  'buffer.c',
  'call.c',
  'report.c',
)

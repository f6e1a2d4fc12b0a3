lib_sources += files(
  'batches.c',
  'runnable.c',
  'verify.c',
)

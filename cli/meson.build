# The frame.
cli_sources = files(
  'arguments.c',
  'check.c',
  'commands.c',
  'feeds.c',
  'fix.c',
  'failure.c',
  'help.c',
  'input_shapes.c',
  'json.c',
  'main.c',
  'models.c',
  'numbers.c',
  'op_table.c',
  'options.c',
  'processing.c',
  'progress.c',
  'report.c',
  'rewriting.c',
  'shared_options.c',
  'stages.c',
  'terminal.c',
  'verifier.c',
  'verifier_python.c',
)

if for_windows
  cli_sources += files('os_windows.c')
  cli_sources += import('windows').compile_resources('onnxsurg.rc',
    depend_files: 'onnxsurg.manifest',
    include_directories: '.',
  )
else
  cli_sources += files('os_posix.c')
endif

# The subcommands.
cli_sources += files(
  'completion.c',
  'convert.c',
  'diagnose.c',
  'diff.c',
  'edit.c',
  'explain.c',
  'extract.c',
  'fold.c',
  'infer.c',
  'info.c',
  'merge.c',
  'print.c',
  'reduce.c',
  'rewrite.c',
  'simplify.c',
  'targets.c',
  'verify.c',
)

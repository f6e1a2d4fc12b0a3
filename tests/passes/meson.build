check_suites += [
  'passes/op_versions',
]

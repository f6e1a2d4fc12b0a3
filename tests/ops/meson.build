check_suites += [
  'ops/coverage',
]

check_suites += [
  'analysis/sizes',
]

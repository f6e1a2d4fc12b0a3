check_suites += [
  'tensor/data',
]

check_suites += [
  'tensor/cast',
  'tensor/data',
  'tensor/formats',
]

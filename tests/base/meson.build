check_suites += [
  'base/containers',
]

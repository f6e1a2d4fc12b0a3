check_suites += [
  'schema/schema',
]

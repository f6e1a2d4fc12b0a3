check_suites += [
  'io/save_faults',
]

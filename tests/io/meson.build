check_suites += [
  'io/files',
  'io/save_faults',
]

check_suites += [
  'faults/allocations',
  'faults/threads',
]

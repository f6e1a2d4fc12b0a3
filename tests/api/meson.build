check_suites += [
  'api/building',
  'api/edits',
  'api/handles',
]

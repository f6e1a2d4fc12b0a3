check_suites += [
  'ir/edits',
]

check_suites += [
  'rewrite/edit',
]

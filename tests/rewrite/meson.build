check_suites += [
  'rewrite/builtin_rules',
  'rewrite/edit',
]

check_suites += [
  'api/building',
  'api/convert',
  'api/edits',
  'api/handles',
  'api/infer',
  'api/rewriting',
]

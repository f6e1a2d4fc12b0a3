check_suites += [
  'sym/algebra',
  'sym/random',
]

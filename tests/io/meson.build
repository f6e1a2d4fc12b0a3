check_suites += [
  'io/data_files',
  'io/files',
]
if not for_windows
  check_suites += 'io/save_faults'
endif

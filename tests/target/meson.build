check_suites += [
  'target/fix',
  'target/rehearsals',
  'target/target',
]

checks_page = executable('checks_page', '../../scripts/generate/checks_page.c',
  dependencies: internal_dep,
  build_by_default: false,
)
checks_page_arguments = [checks_page, files('../../docs/reference/checks.md')]
run_target('checks-page', command: ['sh', '-c', '"$0" > "$1"', checks_page_arguments])

# The shell cannot start a program of another architecture.
if not meson.is_cross_build()
  test('checks_page_is_current', find_program('sh'),
    args: ['-c', '"$0" | diff "$1" -', checks_page_arguments],
  )
endif

check_suites += [
  'passes/op_versions',
]

run_target('simplify-page',
  command: [
    find_program('../../scripts/generate/simplify_page.py'),
    command,
    files('../../docs/reference/rewrites.md'),
  ],
)

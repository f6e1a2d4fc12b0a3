check_suites += [
]

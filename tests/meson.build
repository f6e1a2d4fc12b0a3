check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

# Each folder adds the paths of its suites, without ".c".
check_suites = []
subdir('base')
subdir('tensor')
subdir('sym')
subdir('schema')
subdir('ir')
subdir('io')
subdir('ops')
subdir('analysis')
subdir('rewrite')
subdir('passes')
subdir('target')
subdir('api')
subdir('faults')

subdir('support')
subdir('fuzz')

foreach path : check_suites
  name = path.underscorify()
  suite = executable(name, path + '.c', dependencies: support_dep, build_by_default: false)
  test(name, suite, timeout: 300, workdir: meson.current_source_dir())
endforeach

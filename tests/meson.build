check = dependency('check', include_type: 'system', required: get_option('tests'))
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
subdir('support')

# These need fork() or glob().
if not for_windows
  subdir('faults')
  subdir('fuzz')
endif

foreach path : check_suites
  name = path.underscorify()
  suite = executable(name, path + '.c', dependencies: support_dep, build_by_default: false)
  test(name, suite, timeout: 300, workdir: meson.current_source_dir())
endforeach

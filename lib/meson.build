# The root of the repository's lib/ is searched, not each folder: base/limits.h is not <limits.h>.
lib_include = include_directories('.')
lib_dependencies = [
  dependency('libprotobuf-c'),
  dependency('libxxhash'),
  cc.find_library('m', required: false),
]
lib_arguments = [
  '-DONNXSURG_VERSION_TEXT="@0@"'.format(meson.project_version()),
  '-DCHECK_INVARIANTS=@0@'.format(get_option('invariants').to_int()),
]
lib_sources = []

# A folder includes only from those before it.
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

# Every object, with its inner names visible to the Check suites.
lib_objects = static_library('onnxsurg-objects', lib_sources,
  c_args: lib_arguments,
  dependencies: lib_dependencies,
  include_directories: [public_include, lib_include],
  gnu_symbol_visibility: 'hidden',
  implicit_include_directories: false,
  pic: true,
)
internal_dep = declare_dependency(
  link_with: lib_objects,
  dependencies: lib_dependencies,
  include_directories: [public_include, lib_include],
)

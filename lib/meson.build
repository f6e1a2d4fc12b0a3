# The root of the repository's lib/ is searched, not each folder: base/limits.h is not <limits.h>.
lib_include = include_directories('.')

# A wheel must work where protobuf-c is not installed. xxHash is compiled in from its header.
protobuf_c = dependency('libprotobuf-c', static: for_wheel, required: false)
xxhash = dependency('libxxhash', required: false)
protoc = find_program('protoc-c', 'protoc', required: false)
if not (protobuf_c.found() and xxhash.found() and protoc.found())
  error('protobuf-c, its compiler and xxHash are needed. On Debian and Ubuntu:',
    'apt-get install pkg-config libprotobuf-c-dev protobuf-c-compiler libxxhash-dev')
endif
lib_dependencies = [
  protobuf_c,
  xxhash.partial_dependency(compile_args: true, includes: true),
  cc.find_library('m', required: false),
]
lib_arguments = [
  '-DONNXSURG_VERSION_TEXT="@0@"'.format(meson.project_version()),
  '-DCHECK_INVARIANTS=@0@'.format(get_option('invariants').to_int()),
  # A program that links statically can then drop what it does not call.
  cc.get_supported_arguments('-ffunction-sections', '-fdata-sections'),
]
lib_sources = []
rule_files = []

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
subdir('check')
subdir('api')

embed_files = find_program('../scripts/embed_files.py')
foreach table, embedded : {'embedded_rules': rule_files, 'embedded_targets': target_files}
  lib_sources += custom_target(table,
    output: table + '.c',
    command: [embed_files, '@OUTPUT@', table, embedded],
  )
endforeach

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

objects = lib_objects.extract_all_objects(recursive: true)

# The version script also hides the symbols of dependencies that are linked statically.
version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
shared_lib = shared_library('onnxsurg',
  objects: objects,
  dependencies: lib_dependencies,
  link_args: cc.get_supported_link_arguments(version_script),
  link_depends: 'exports.map',
  version: meson.project_version(),
  soversion: 0,
  install: not for_wheel,
)
onnxsurg_dep = declare_dependency(link_with: shared_lib, include_directories: public_include)

# An archive of the objects would show their inner names to the program that links it. So they are
# joined into one object first, in which the hidden names become local.
join_arguments = ['-r', '-nostdlib']
if cc.get_id() == 'gcc'
  # Under link-time optimisation, the result must be machine code for objcopy to see its names.
  join_arguments += '-flinker-output=nolto-rel'
endif
joined = custom_target('onnxsurg-joined.o',
  input: objects,
  output: 'onnxsurg-joined.o',
  command: [cc.cmd_array(), join_arguments, '-o', '@OUTPUT@', '@INPUT@'],
)

# Apple's linker has done that already.
if host_machine.system() != 'darwin'
  objcopy = find_program('objcopy', 'llvm-objcopy')
  joined = custom_target('onnxsurg.o',
    input: joined,
    output: 'onnxsurg.o',
    command: [objcopy, '--localize-hidden', '@INPUT@', '@OUTPUT@'],
  )
endif
static_lib = static_library('onnxsurg', joined,
  dependencies: lib_dependencies,
  pic: true,
  install: not for_wheel,
)
onnxsurg_static_dep = declare_dependency(link_with: static_lib, include_directories: public_include)

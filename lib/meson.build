# The root of the repository's lib/ is searched, not each folder: base/limits.h is not <limits.h>.
lib_include = include_directories('.')

# A wheel must work where protobuf-c is not installed. xxHash is compiled in from its header.
# Where the system lacks one of the three, Meson takes it from subprojects/.
protobuf_c = dependency('libprotobuf-c', static: for_wheel)
xxhash = dependency('libxxhash')
zlib = dependency('zlib')
lib_dependencies = [
  protobuf_c,
  zlib,
  xxhash.partial_dependency(compile_args: true, includes: true),
  cc.find_library('m', required: false),
]
if not for_windows
  lib_dependencies += dependency('iconv')
endif
lib_arguments = [
  '-DONNXSURG_VERSION_TEXT="@0@"'.format(meson.project_version()),
  '-DCHECK_INVARIANTS=@0@'.format(get_option('invariants').to_int()),
  # A program that links statically can then drop what it does not call.
  cc.get_supported_arguments('-ffunction-sections', '-fdata-sections'),
]
if for_windows
  lib_arguments += '-DONNXSURG_BUILDING'
endif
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
subdir('run')
subdir('rewrite')
subdir('passes')
subdir('target')
subdir('check')
subdir('explain')
subdir('reduce')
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

if for_web
  subdir_done()
endif

objects = lib_objects.extract_all_objects(recursive: true)

# The version script also hides the symbols of dependencies that are linked statically.
version_script = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
shared_arguments = cc.get_supported_link_arguments(version_script)
if host_machine.system() == 'darwin'
  # Meson names the library so for Apple's linker, but not for zig's.
  shared_arguments = ['-Wl,-install_name,@rpath/libonnxsurg.0.dylib']
endif
shared_lib = shared_library('onnxsurg',
  objects: objects,
  dependencies: lib_dependencies,
  link_args: shared_arguments,
  link_depends: 'exports.map',
  name_prefix: 'lib',
  version: meson.project_version(),
  soversion: 0,
  install: not for_wheel,
)
onnxsurg_dep = declare_dependency(link_with: shared_lib, include_directories: public_include)

# An archive of the objects would show their inner names to the program that links it. So, where the
# tools can, they are joined into one object first, in which only the public names stay global.
can_join = cc.get_argument_syntax() != 'msvc'
joined = []
if can_join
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

  # Apple's linker has hidden them already. On Windows, .drectve lists the DLL's exports.
  if host_machine.system() != 'darwin'
    hide = for_windows ? ['-w', '-G', 'onnxsurg_*', '-R', '.drectve'] : ['--localize-hidden']
    joined = custom_target('onnxsurg.o',
      input: joined,
      output: 'onnxsurg.o',
      command: [find_program('objcopy', 'llvm-objcopy'), hide, '@INPUT@', '@OUTPUT@'],
    )
  endif
endif
static_lib = static_library('onnxsurg', joined,
  objects: can_join ? [] : objects,
  dependencies: lib_dependencies,
  pic: true,
  install: not for_wheel,
)
onnxsurg_static_dep = declare_dependency(link_with: static_lib, include_directories: public_include)

project('onnxsurg', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
for_windows = host_machine.system() == 'windows'
for_web = host_machine.system() == 'emscripten'
for_wheel = get_option('wheel')

if cc.get_argument_syntax() == 'msvc'
  system_arguments = ['/utf-8', '/experimental:c11atomics', '-D_CRT_SECURE_NO_WARNINGS']
elif for_windows
  # The C library that MinGW links by default has neither C99's printf() nor an exact strtod().
  system_arguments = ['-D__USE_MINGW_ANSI_STDIO=1']
  add_project_link_arguments('-static-libgcc', language: 'c')
elif host_machine.system() == 'darwin'
  system_arguments = ['-D_DARWIN_C_SOURCE']
else
  system_arguments = ['-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64']
endif
add_project_arguments(
  system_arguments,
  # A fused multiply-add would make folded weights differ from one processor to the next.
  cc.get_supported_arguments('-ffp-contract=off'),
  cc.get_supported_arguments('-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes'),
  cc.get_supported_arguments('-Wno-missing-field-initializers'),
  language: 'c',
)

public_include = include_directories('include')

subdir('targets')
subdir('lib')
if for_web
  subdir('web')
  subdir_done()
endif
subdir('cli')

# The command is linked statically: it starts sooner, and runs from wherever it is copied to.
command = executable('onnxsurg', cli_sources,
  dependencies: onnxsurg_static_dep,
  link_args: cc.get_supported_link_arguments('-Wl,--gc-sections'),
  install: true,
)

meson.override_find_program('onnxsurg', command)
meson.override_dependency('onnxsurg',
  get_option('default_library') == 'static' ? onnxsurg_static_dep : onnxsurg_dep,
)

subdir(for_wheel ? 'python' : 'pkgconfig')
if get_option('tests').enabled() or not (for_wheel or meson.is_subproject())
  subdir('examples')
  subdir('tests')
endif

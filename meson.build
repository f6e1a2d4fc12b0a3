project('onnxsurg', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  '-D_FILE_OFFSET_BITS=64',
  # A fused multiply-add would make folded weights differ from one processor to the next.
  '-ffp-contract=off',
  cc.get_supported_arguments('-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wmissing-prototypes'),
  cc.get_supported_arguments('-Wno-missing-field-initializers'),
  language: 'c',
)

public_include = include_directories('include')
for_windows = host_machine.system() == 'windows'
for_wheel = get_option('wheel')

subdir('targets')
subdir('lib')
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

example_support = static_library('example-support', 'example.c',
  c_args: '-DEXAMPLE_MODELS="@0@"'.format(meson.current_source_dir() / '..' / 'models'),
  dependencies: onnxsurg_dep,
)

foreach name : [
  'bool_mask',
  'conv_bias',
  'cumsum_bool',
  'data_dependent_shape',
  'groupnorm_3d',
  'resize_scales',
]
  executable(name, name + '.c', dependencies: onnxsurg_dep, link_with: example_support)
endforeach

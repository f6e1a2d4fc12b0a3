# Only the run-time library: the code that protoc-c writes is committed.
project('protobuf-c', 'c', version: '1.4.1', default_options: ['warning_level=0', 'werror=false'])

protobuf_c = static_library('protobuf-c', 'protobuf-c/protobuf-c.c',
  c_args: '-DNDEBUG',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
protobuf_c_dep = declare_dependency(link_with: protobuf_c, include_directories: '.')

# Only inflate() and crc32(). Z_SOLO leaves out all that needs files or malloc().
project('zlib', 'c', version: '1.2.13', default_options: ['warning_level=0', 'werror=false'])

zlib = static_library('z', 'adler32.c', 'crc32.c', 'inffast.c', 'inflate.c', 'inftrees.c', 'zutil.c',
  c_args: '-DZ_SOLO',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
zlib_dep = declare_dependency(
  compile_args: '-DZ_SOLO',
  include_directories: include_directories('.', is_system: true),
  link_with: zlib,
)

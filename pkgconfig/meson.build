# What `meson install` adds to the libraries and the command.
prefix = get_option('prefix')
libdir = get_option('libdir')
includedir = get_option('includedir')

# What a program that links the static library needs too. What came from a wrap is inside it.
private_libraries = protobuf_c.type_name() == 'internal' ? [] : ['protobuf-c']
private_libraries += zlib.type_name() == 'internal' ? [] : ['z']
if not for_windows
  private_libraries += host_machine.system() == 'darwin' ? 'iconv' : 'm'
endif
paths = {
  'private_flags': private_libraries.length() > 0 ? '-l' + ' -l'.join(private_libraries) : '',
  'private_libraries': ';'.join(private_libraries),
  'import_library': cc.get_argument_syntax() == 'msvc' ? 'libonnxsurg.lib' : 'libonnxsurg.dll.a',
  'version': meson.project_version(),
  'prefix': prefix,
  'libdir': '${prefix}' / libdir,
  'includedir': '${prefix}' / includedir,
  'absolute_libdir': prefix / libdir,
  'absolute_includedir': prefix / includedir,
}

foreach name, folder : {
  'onnxsurg.pc': 'pkgconfig',
  'onnxsurgConfig.cmake': 'cmake/onnxsurg',
  'onnxsurgConfigVersion.cmake': 'cmake/onnxsurg',
}
  configure_file(
    input: name + '.in',
    output: name,
    configuration: paths,
    install_dir: libdir / folder,
  )
endforeach

install_subdir('../include/onnxsurg', install_dir: includedir)
install_man('onnxsurg.1')
install_data('completion.bash',
  rename: 'onnxsurg',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

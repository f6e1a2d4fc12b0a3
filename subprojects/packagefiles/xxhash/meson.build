# Only the header, from which the functions are compiled in.
project('xxhash', 'c', version: '0.8.1')

xxhash_dep = declare_dependency(include_directories: include_directories('.', is_system: true))

# What pip installs beside the command: the package, with the shared library inside it.
python = import('python').find_installation()
site_packages = python.get_install_dir(pure: false)

install_subdir('onnxsurg',
  install_dir: site_packages,
  exclude_directories: [
    '__pycache__',
    '_capi/__pycache__',
    '_tools/__pycache__',
    '_verify/__pycache__',
    'torch/__pycache__',
  ],
)

# A wheel holds no links, so the library goes in once, under the name that the package loads.
library_names = {'darwin': 'libonnxsurg.0.dylib', 'windows': 'libonnxsurg-0.dll'}
custom_target('packaged-library',
  input: shared_lib,
  output: library_names.get(host_machine.system(), 'libonnxsurg.so.0'),
  command: [python, '-c', 'import shutil, sys; shutil.copy(*sys.argv[1:])', '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: site_packages / 'onnxsurg',
)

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
custom_target('packaged-library',
  input: shared_lib,
  output: host_machine.system() == 'darwin' ? 'libonnxsurg.0.dylib' : 'libonnxsurg.so.0',
  command: [find_program('cp'), '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: site_packages / 'onnxsurg',
)

executable('custom_pass', 'custom_pass.c', dependencies: onnxsurg_dep)

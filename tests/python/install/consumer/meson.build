project('consumer', 'c')

executable('main', 'main.c', dependencies: dependency('onnxsurg', fallback: 'onnxsurg'))

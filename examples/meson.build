subdir('failures')
subdir('rewriting')

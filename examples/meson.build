subdir('failures')

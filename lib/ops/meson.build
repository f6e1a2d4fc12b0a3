lib_sources += files(
)
subdir('math')
subdir('move')
subdir('nn')

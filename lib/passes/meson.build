lib_sources += files(
)
subdir('shape')

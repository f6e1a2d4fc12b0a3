support_sources = files(
  'failing_allocator.c',
  'handles.c',
  'main.c',
  'scratch_folder.c',
  'text_model.c',
  'tools.c',
)
if not for_windows
  support_sources += files('forking_allocator.c', 'samples.c')
endif
support = static_library('support', support_sources,
  dependencies: [internal_dep, check],
  include_directories: '..',
  build_by_default: false,
)
support_dep = declare_dependency(
  link_with: support,
  dependencies: [internal_dep, check],
  include_directories: '..',
)

lib_sources += files('attention.c')

rule_files += files(
  'attention_blocks.rules',
  'attention_operands.rules',
  'fusions.rules',
)

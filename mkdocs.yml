# scripts/docs builds this site.
site_name: onnxsurg
docs_dir: build-docs/source
site_dir: build-docs/site
strict: true
use_directory_urls: false
hooks: [scripts/lib/docs_folders.py]

nav:
  - README.md
  - docs/install.md
  - My export is refused:
      - docs/targets.md
      - docs/explain.md
      - docs/tensorrt.md
      - docs/onnxruntime.md
      - docs/runtimes.md
      - docs/data-dependent-sizes.md
      - docs/torch.md
      - docs/reduce.md
      - Reported failures:
          - docs/failures/README.md
          - docs/failures/resize-scales.md
          - docs/failures/conv-bias.md
          - docs/failures/cumsum-bool.md
          - docs/failures/data-dependent-shape.md
          - docs/failures/groupnorm-3d.md
          - docs/failures/bool-mask.md
  - I want it smaller or in half precision:
      - docs/simplify.md
      - docs/shapes.md
      - docs/precision.md
      - docs/fusion.md
      - docs/running.md
  - I want to edit it:
      - docs/editing.md
      - docs/python-editing.md
      - docs/detectors.md
      - docs/rules.md
  - I want to embed the library:
      - docs/python.md
      - docs/c-tutorial.md
      - docs/files.md
  - I want to add an operator, a rule or a runtime:
      - CONTRIBUTING.md
      - docs/architecture.md
      - docs/target-files.md
  - Reference:
      - docs/reference/command.md
      - docs/reference/c-api.md
      - docs/reference/python-api.md
      - docs/reference/checks.md
      - docs/reference/rewrites.md
      - docs/reference/rule-functions.md
      - docs/limits.md
      - docs/benchmarks.md
      - CHANGELOG.md

not_in_nav: examples/

validation:
  absolute_links: warn
  anchors: warn
  unrecognized_links: warn

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, search.highlight]

markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search:
      separator: '[\s_.,:()-]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            inherited_members: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            filters: ["!^_"]

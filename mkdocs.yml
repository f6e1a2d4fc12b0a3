# scripts/docs builds this site.
site_name: onnxsurg
docs_dir: build-docs/source
site_dir: build-docs/site
strict: true
use_directory_urls: false
hooks: [scripts/lib/docs_folders.py]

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

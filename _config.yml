title: hypfont
author: The hypfont maintainers
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [.venv, runs, _build, _proc]
execute:
  execute_notebooks: force
  timeout: 300
parse:
  myst_enable_extensions: [colon_fence, dollarmath]
sphinx:
  local_extensions:
    reader: book
  config:
    nb_execution_raise_on_error: true
    nb_custom_formats:
      .ipynb: [reader.read_chapter, {}]
    nb_render_markdown_format: myst

format: jb-book
root: book/intro
parts:
  - caption: The method
    chapters:
      - file: nbs/geometry
      - file: nbs/cones
      - file: nbs/glyphs
      - file: nbs/tagsets
      - file: nbs/text
      - file: nbs/encoders
      - file: nbs/losses
      - file: nbs/model
      - file: nbs/baselines
      - file: nbs/recipes
      - file: nbs/training
      - file: nbs/metrics
      - file: nbs/evaluation
      - file: nbs/analysis
  - caption: Results
    chapters:
      - file: book/table1
      - file: book/figures
  - caption: Beyond the paper
    chapters:
      - file: book/beyond
      - file: nbs/teacher
      - file: nbs/lessons
      - file: nbs/letters
      - file: nbs/student
      - file: nbs/trust
  - caption: Corpora
    chapters:
      - file: book/data-card
      - file: nbs/corpus
      - file: nbs/corpora/google
      - file: nbs/corpora/bundled
      - file: nbs/corpora/myfonts
      - file: nbs/corpora/folder
        sections:
          - file: nbs/tables
          - file: nbs/corpora/splitting
  - caption: Reference
    chapters:
      - file: book/usage
        sections:
          - file: nbs/train
          - file: nbs/figures
          - file: nbs/cli
          - file: nbs/runs
      - file: book/choices
      - file: book/benchmarks
      - file: book/contributing
      - file: book/internals
        sections:
          - file: nbs/files
          - file: nbs/devices
          - file: nbs/fontfiles
          - file: nbs/shapes
          - file: nbs/specimens
          - file: nbs/corpora/renders
          - file: nbs/corpora/prepare
          - file: nbs/corpora/load
          - file: nbs/probes
          - file: nbs/table
          - file: nbs/study
          - file: nbs/plots

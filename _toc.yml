format: jb-book
root: book/intro
parts:
  - caption: The idea
    chapters:
      - file: book/problem
  - caption: The method
    chapters:
      - file: nbs/geometry
      - file: nbs/cones
      - file: nbs/glyphs
      - file: nbs/corpus
        sections:
          - file: nbs/corpora/google
          - file: nbs/corpora/bundled
      - file: nbs/tagsets
      - file: nbs/text
      - file: nbs/encoders
      - file: nbs/losses
      - file: book/picture
      - file: nbs/model
      - file: nbs/baselines
      - file: nbs/recipes
      - file: nbs/training
      - file: nbs/metrics
      - file: nbs/evaluation
  - caption: Results
    chapters:
      - file: book/table1
      - file: nbs/analysis
      - file: book/figures
      - file: book/replication
  - caption: Beyond the paper
    chapters:
      - file: book/beyond
        sections:
          - file: nbs/teacher
          - file: nbs/lessons
          - file: nbs/letters
          - file: nbs/student
          - file: nbs/trust
      - file: book/play
      - file: book/searching
        sections:
          - file: nbs/lexicon
          - file: nbs/search/words
          - file: nbs/search/ranking
          - file: nbs/search/advice
          - file: nbs/search/explore
          - file: nbs/search/disk
          - file: nbs/search/legibility
  - caption: Guides
    chapters:
      - file: book/guides/search
      - file: book/guides/reproduce
        sections:
          - file: nbs/train
          - file: nbs/figures
      - file: book/guides/train
      - file: book/guides/myfonts
      - file: book/guides/recipe
      - file: book/contributing
  - caption: Reference
    chapters:
      - file: book/api
      - file: book/commands
      - file: book/formats
      - file: book/limits
      - file: book/data-card
      - file: book/model-card
      - file: book/benchmarks
      - file: book/paper
      - file: book/choices
      - file: CHANGELOG
      - file: book/internals
        sections:
          - file: nbs/package
          - file: nbs/cli
          - file: nbs/commands/finding
          - file: nbs/commands/research
          - file: nbs/search/index
          - file: nbs/search/results
          - file: nbs/search/sheets
          - file: nbs/search/previews
          - file: nbs/search/lookup
          - file: nbs/search/indexing
          - file: nbs/search/embedder
          - file: nbs/search/scan
          - file: nbs/search/faces
          - file: nbs/search/facts
          - file: nbs/search/store
          - file: nbs/search/server
          - file: nbs/shipping
          - file: nbs/runs
          - file: nbs/table
          - file: nbs/study
          - file: nbs/probes
          - file: nbs/plots
          - file: nbs/corpora/load
          - file: nbs/corpora/combined
          - file: nbs/corpora/myfonts
          - file: nbs/corpora/folder
          - file: nbs/corpora/splitting
          - file: nbs/corpora/prepare
          - file: nbs/corpora/renders
          - file: nbs/tables
          - file: nbs/fontfiles
          - file: nbs/woff2
          - file: nbs/shapes
          - file: nbs/specimens
          - file: nbs/workers
          - file: nbs/devices
          - file: nbs/files

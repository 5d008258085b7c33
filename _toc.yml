format: jb-book
root: book/intro
parts:
  - caption: The idea
    chapters:
      - file: book/problem
      - file: book/picture
  - caption: The method
    chapters:
      - file: nbs/geometry/lorentz
      - file: nbs/geometry/cones
      - file: nbs/model/losses
      - file: nbs/model/encoders
      - file: nbs/model/paper
      - file: book/watch
      - file: nbs/evaluation/metrics
      - file: nbs/evaluation/retrieval
      - file: nbs/model/baselines
  - caption: Results
    chapters:
      - file: book/table1
      - file: nbs/evaluation/space
      - file: book/figures
      - file: book/replication
      - file: book/curvature
  - caption: Beyond the paper
    chapters:
      - file: book/beyond
        sections:
          - file: nbs/corpora/teacher
          - file: nbs/model/targets
          - file: nbs/geometry/arcs
          - file: nbs/model/nesting
          - file: nbs/model/planes
          - file: book/planes
          - file: nbs/glyphs/strips
          - file: nbs/model/line_encoder
          - file: nbs/model/exercises
          - file: nbs/glyphs/pictures
          - file: nbs/model/nested
          - file: nbs/model/nested_training
          - file: nbs/model/nested_fitting
          - file: nbs/study/hierarchy
          - file: nbs/model/new_tags
      - file: book/letters
        sections:
          - file: nbs/model/letter_encoder
          - file: nbs/model/muon
          - file: nbs/model/student
          - file: nbs/evaluation/geometry_tests
      - file: book/play
      - file: book/searching
        sections:
          - file: nbs/study/lexicon
          - file: nbs/search/words
          - file: nbs/search/vocabulary
          - file: nbs/search/signals
          - file: nbs/search/scanner
          - file: nbs/search/grammar
          - file: nbs/search/ranking
          - file: nbs/search/measures
          - file: nbs/search/constraints
          - file: nbs/search/folding
          - file: nbs/search/scoring
          - file: nbs/search/hierarchy
          - file: nbs/search/advice
          - file: nbs/search/explore
          - file: nbs/search/disk
          - file: nbs/index/legibility
  - caption: Guides
    chapters:
      - file: book/guides/search
      - file: book/guides/design
      - file: book/guides/reproduce
        sections:
          - file: nbs/train
          - file: nbs/figures
      - file: book/guides/teach
      - file: book/guides/train
      - file: book/guides/myfonts
      - file: book/guides/recipe
      - file: book/guides/score
      - file: book/guides/extend
      - file: book/contributing
  - caption: Reference
    chapters:
      - file: book/api
        sections:
          - file: book/api/results
          - file: book/api/research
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
            options: {hidden: false}
            sections:
              - file: nbs/recipes
              - file: nbs/training
              - file: nbs/runs
              - file: nbs/teaching
          - file: nbs/base/package
            options: {hidden: false}
            sections:
              - file: nbs/base/errors
              - file: nbs/base/text
              - file: nbs/base/paths
              - file: nbs/base/files
              - file: nbs/base/workers
              - file: nbs/base/devices
          - file: nbs/geometry/package
          - file: nbs/glyphs/package
            options: {hidden: false}
            sections:
              - file: nbs/glyphs/face
              - file: nbs/glyphs/causes
              - file: nbs/glyphs/scan
              - file: nbs/glyphs/signatures
              - file: nbs/glyphs/containers
              - file: nbs/glyphs/woff2
              - file: nbs/glyphs/tables
              - file: nbs/glyphs/fontfiles
              - file: nbs/glyphs/charmaps
              - file: nbs/glyphs/colour
              - file: nbs/glyphs/rendering
              - file: nbs/glyphs/shapes
              - file: nbs/glyphs/styles
              - file: nbs/glyphs/coverage
              - file: nbs/glyphs/facts
              - file: nbs/glyphs/reading
              - file: nbs/glyphs/details
              - file: nbs/glyphs/specimens
              - file: nbs/glyphs/shaping
              - file: nbs/glyphs/previews
              - file: nbs/glyphs/captions
              - file: nbs/glyphs/typesetting
              - file: nbs/glyphs/typecase
              - file: nbs/glyphs/picture_files
          - file: nbs/corpora/package
            options: {hidden: false}
            sections:
              - file: nbs/corpora/corpus
              - file: nbs/corpora/google
              - file: nbs/corpora/bundled
              - file: nbs/corpora/tagsets
              - file: nbs/corpora/tag_features
              - file: nbs/corpora/load
              - file: nbs/corpora/renders
              - file: nbs/corpora/combined
              - file: nbs/corpora/myfonts
              - file: nbs/corpora/folder
              - file: nbs/corpora/matching
              - file: nbs/corpora/splitting
              - file: nbs/corpora/prepare
              - file: nbs/corpora/caching
              - file: nbs/corpora/cases
              - file: nbs/corpora/tables/package
                options: {hidden: false}
                sections:
                  - file: nbs/corpora/tables/finding
                  - file: nbs/corpora/tables/grids
                  - file: nbs/corpora/tables/header
                  - file: nbs/corpora/tables/cells
                  - file: nbs/corpora/tables/lists
                  - file: nbs/corpora/tables/rows
          - file: nbs/model/package
            options: {hidden: false}
            sections:
              - file: nbs/model/interface
              - file: nbs/model/weights
          - file: nbs/evaluation/package
            options: {hidden: false}
            sections:
              - file: nbs/evaluation/measurement
              - file: nbs/evaluation/bootstrap
              - file: nbs/evaluation/folds
              - file: nbs/evaluation/scoring
          - file: nbs/index/package
            options: {hidden: false}
            sections:
              - file: nbs/index/store
              - file: nbs/index/columns
              - file: nbs/index/catalogue
              - file: nbs/index/families
              - file: nbs/index/languages
              - file: nbs/index/build
              - file: nbs/index/places
              - file: nbs/index/records
              - file: nbs/index/progress
              - file: nbs/index/encoding
              - file: nbs/index/embedder
          - file: nbs/search/package
            options: {hidden: false}
            sections:
              - file: nbs/search/index
              - file: nbs/search/results
              - file: nbs/search/query
              - file: nbs/search/spelling
              - file: nbs/search/classes
              - file: nbs/search/names
              - file: nbs/search/standins
              - file: nbs/search/filters
              - file: nbs/search/lookup
              - file: nbs/search/finder
              - file: nbs/search/family
              - file: nbs/search/partners
              - file: nbs/search/pairing
              - file: nbs/search/shortlist
              - file: nbs/search/audit
              - file: nbs/search/sheets
              - file: nbs/search/proofs
              - file: nbs/search/online
              - file: nbs/search/pngs
              - file: nbs/search/css
              - file: nbs/search/tables
          - file: nbs/figures/package
            options: {hidden: false}
            sections:
              - file: nbs/figures/draw
          - file: nbs/study/package
            options: {hidden: false}
            sections:
              - file: nbs/study/table1
              - file: nbs/study/trials
              - file: nbs/study/references
              - file: nbs/study/frozen
              - file: nbs/study/results
              - file: nbs/study/specificity
              - file: nbs/study/probes
              - file: nbs/study/curvature
              - file: nbs/study/verdicts
              - file: nbs/study/formatting
              - file: nbs/study/shipping
              - file: nbs/study/drawn
              - file: nbs/study/family_tables
              - file: nbs/study/coverage
              - file: nbs/study/alphabets
          - file: nbs/app/package
            options: {hidden: false}
            sections:
              - file: nbs/app/cli
              - file: nbs/app/options
              - file: nbs/app/listings
              - file: nbs/app/finding
              - file: nbs/app/designing
              - file: nbs/app/training
              - file: nbs/app/studies
              - file: nbs/app/maintenance
              - file: nbs/app/notebooks
              - file: nbs/app/server
              - file: nbs/app/answers/package
                options: {hidden: false}
                sections:
                  - file: nbs/app/answers/request
                  - file: nbs/app/answers/library
                  - file: nbs/app/answers/searching
                  - file: nbs/app/answers/cards
                  - file: nbs/app/answers/wording
                  - file: nbs/app/answers/browsing
                  - file: nbs/app/answers/specimens
                  - file: nbs/app/answers/uploads
                  - file: nbs/app/answers/dropped
                  - file: nbs/app/answers/chips
                  - file: nbs/app/answers/designing

# `make run` and `make test` set up everything that they need, in .venv.
PYTHON ?= python3
CORPUS ?= bundled
RECIPE ?= paper
RUN ?= runs/$(notdir $(abspath $(CORPUS)))-$(RECIPE)

# To compile modules as they are first imported saves minutes over compiling all that are installed.
unexport PYTHONDONTWRITEBYTECODE

# Notebook kernels start as `python`, so the environment has to come first on the path.
BIN = PATH="$(CURDIR)/.venv/bin:$$PATH" .venv/bin

.PHONY: run test install export lint drift book try preview wheel results book-figures shipped benchmarks

run: install
	mkdir -p "$(RUN)"
	$(BIN)/papermill nbs/train.ipynb "$(RUN)/train.ipynb" --log-output --no-progress-bar \
		-r corpus "$(CORPUS)" -r recipe "$(RECIPE)" -r run_dir "$(RUN)"
	$(BIN)/papermill nbs/figures.ipynb "$(RUN)/figures.ipynb" --log-output --no-progress-bar \
		-r run_dir "$(RUN)"

# A file's tests share their servers and runs, so each file stays on one core.
test: drift lint book wheel
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile -r requirements.txt -e ".[dev]"
	touch $@

# After editing a notebook.
export: install
	$(BIN)/ruff format --quiet
	$(BIN)/nbdev_clean
	$(BIN)/nbdev_export
	rm hypfont/_modidx.py  # an index for nbdev's own site, which we do not build

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy

# Exports into an empty folder, so that a module with no notebook shows up too.
drift: install
	rm -rf _build/drift && mkdir -p _build/drift/hypfont
	cp -R nbs settings.ini _build/drift
	cd _build/drift && ../../.venv/bin/nbdev_export
	diff -ru -x __pycache__ -x _modidx.py -x page -x shipped hypfont _build/drift/hypfont

# Runs every chapter, and so the checks in it.
book: install _build/mathjax/tex-svg-full.js try
	rm -rf _build/outputs
	$(BIN)/python book/running.py
	$(BIN)/jupyter-book build --all --warningiserror --keep-going --quiet .
	rm -rf _build/html/try && cp -R _build/extra/try _build/html

# A few pages alone, in _build/preview: make preview PAGES="nbs/geometry/cones book/problem"
preview: install _build/mathjax/tex-svg-full.js
	$(BIN)/python book/preview.py $(PAGES)

# A copy of its own lets the book work offline.
_build/mathjax/tex-svg-full.js:
	mkdir -p $(@D)
	cd _build && npm pack --silent mathjax@3.2.2
	tar -xzf _build/mathjax-3.2.2.tgz -C $(@D) --strip-components 2 package/es5/$(@F)

# The search page as the book publishes it, with the package running in the browser.
PYODIDE = 314.0.8
try: install _build/pyodide-$(PYODIDE)
	rm -rf _build/extra
	$(BIN)/python book/browser/build.py _build/pyodide-$(PYODIDE) _build/extra/try

# NumPy's wheel has to be for Pyodide's own Python and platform.
_build/pyodide-$(PYODIDE): | install
	mkdir -p $@.part
	cd $@.part && npm pack --silent pyodide@$(PYODIDE)
	$(BIN)/pip download --quiet --no-deps --only-binary=:all: --dest $@.part \
		--python-version 3.14 --platform pyemscripten_2026_0_wasm32 numpy==2.6.0
	mv $@.part $@

wheel: install
	rm -rf _build/wheel
	$(BIN)/python -m build --outdir _build/wheel > /dev/null
	$(BIN)/python tests/use_wheel.py _build/wheel/*.whl

# Makes data/results and the book's figures again. FONTS is a folder of Google Fonts.
FONTS ?= $(HYPFONT_DATA)/google-fonts
results: install
	$(BIN)/hypfont table --corpus google --folds 5 --out runs/table1
	$(BIN)/hypfont study "$(FONTS)" --out runs/table1
	cp -R runs/table1/table.json runs/table1/draws runs/table1/study.json data/results/
	$(BIN)/hypfont table --corpus google --frozen --seeds 1 --folds 5 --out runs/frozen
	mkdir -p data/results/frozen && cp -R runs/frozen/table.json runs/frozen/draws data/results/frozen/
	$(BIN)/hypfont curvature --corpus google --out runs/curvature
	cp runs/curvature/curvature.json data/results/
	$(MAKE) book-figures

book-figures: install
	ln -sfn ../../impression-clip/seed0 runs/table1/paper/seed0/baseline
	for recipe in paper hypfont; do \
		run=runs/table1/$$recipe/seed0; \
		$(BIN)/hypfont figures $$run && \
		mkdir -p book/figures/$$recipe && cp $$run/figures/*.png book/figures/$$recipe || exit 1; \
	done

shipped: install
	$(BIN)/pip install --quiet -c requirements.txt -e ".[ship]"
	$(BIN)/hypfont build-shipped "$(FONTS)"

benchmarks: install try
	$(BIN)/python -m benchmarks

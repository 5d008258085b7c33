# `make run` and `make test` set up everything that they need, in .venv.
PYTHON ?= python3
CORPUS ?= bundled
RECIPE ?= paper
RUN ?= runs/$(notdir $(abspath $(CORPUS)))-$(RECIPE)

# Notebook kernels start as `python`, so the environment has to come first on the path.
BIN = PATH="$(CURDIR)/.venv/bin:$$PATH" .venv/bin

.PHONY: run test install export lint drift book results book-figures benchmarks

run: install
	mkdir -p "$(RUN)"
	$(BIN)/papermill nbs/train.ipynb "$(RUN)/train.ipynb" --log-output --no-progress-bar \
		-r corpus "$(CORPUS)" -r recipe "$(RECIPE)" -r run_dir "$(RUN)"
	$(BIN)/papermill nbs/figures.ipynb "$(RUN)/figures.ipynb" --log-output --no-progress-bar \
		-r run_dir "$(RUN)"

test: drift lint book
	$(BIN)/pytest

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e ".[dev]"
	touch $@

# After editing a notebook.
export: install
	$(BIN)/ruff format --quiet
	$(BIN)/nbdev_clean
	$(BIN)/nbdev_export

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy

# Exports into an empty folder, so that a module with no notebook shows up too.
drift: install
	rm -rf _build/drift && mkdir -p _build/drift/hypfont
	cp -R nbs settings.ini _build/drift
	cd _build/drift && ../../.venv/bin/nbdev_export
	diff -ru -x __pycache__ hypfont _build/drift/hypfont

# Runs every chapter, and so the checks in it.
book: install
	$(BIN)/jupyter-book build --warningiserror --keep-going --quiet .

# Makes data/results and the book's figures again. FONTS is a folder of Google Fonts.
FONTS ?= $(HYPFONT_DATA)/google-fonts
results: install
	$(BIN)/hypfont table --corpus google --out runs/table1
	$(BIN)/hypfont study "$(FONTS)" --out runs/table1
	cp runs/table1/table.json runs/table1/study.json data/results/
	$(MAKE) book-figures

book-figures: install
	for recipe in paper hypfont; do \
		run=runs/table1/$$recipe/seed0; \
		ln -sfn ../../impression-clip/seed0 $$run/baseline && $(BIN)/hypfont figures $$run && \
		mkdir -p book/figures/$$recipe && cp $$run/figures/*.png book/figures/$$recipe || exit 1; \
	done

benchmarks: install
	$(BIN)/python -m benchmarks

PYTHON ?= python3.11
BIN = .venv/bin

.PHONY: demo refresh test lint install dictionary constraints

demo: .venv/installed
	$(BIN)/curvehouse demo

# For example: make refresh ARGS="--from ~/Downloads/rates"
refresh: .venv/installed
	$(BIN)/curvehouse refresh $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models_sql warehouse
	$(BIN)/lint-imports --no-cache

install: .venv/installed

dictionary: demo
	$(BIN)/python -m curvehouse.report.dictionary demo.duckdb > docs/data_dictionary.md

constraints: .venv/installed-dev
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

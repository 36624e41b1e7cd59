IS_SUPPORTED = -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'
# The first of these that is supported. To choose: make demo PYTHON=/path/to/python
PYTHON ?= $(shell for name in python3.11 python3.12 python3.13 python3 python; do \
	$$name $(IS_SUPPORTED) 2>/dev/null && echo $$name && break; done)
BIN = .venv/bin

.PHONY: demo refresh check test lint install dictionary constraints

demo: .venv/installed
	$(BIN)/curvehouse demo

# For example: make refresh ARGS="--from ~/Downloads/rates"
refresh: .venv/installed
	$(BIN)/curvehouse refresh $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not slow" $(ARGS)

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
	@test -n "$(PYTHON)" && $(PYTHON) $(IS_SUPPORTED) || \
		{ echo "curvehouse needs Python 3.11 to 3.13. Put one on the PATH, or add PYTHON=/path/to/python."; exit 1; }
	$(PYTHON) -m venv .venv

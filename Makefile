PYTHON ?= python3
VENV ?= .venv
# Many tests only wait on containers and servers, so even two cores keep four workers busy.
WORKERS ?= 4
BIN := $(VENV)/bin
DEMO := $(BIN)/faff-evaluate --spec examples/kilns/spec.md --start '$(BIN)/python examples/kilns/app.py' \
	--health /health --out .faff/demo

# The tests start the command hundreds of times, and without bytecode each start would compile it anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint schemas

demo: $(VENV)/.base
	@printf '\n== The example app as written\n'
	@$(DEMO) --run as-written >/dev/null
	@printf '\n== The same app with a defect switched on: a deleted kiln stays\n'
	@KILNS_DEFECT=keeps-deleted $(DEMO) --run with-defect >/dev/null; test $$? = 1

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

schemas: $(VENV)/.base
	$(BIN)/python contracts/generate.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: set PYTHON.")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.base

# Each target sets up what it needs in a virtual environment of its own making.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run install demo test lint bench language broken

run: $(VENV)/.run
	$(BIN)/python -m bot

install: $(VENV)/.run

demo: $(VENV)/.demo
	$(BIN)/bridge-bot demo $(ARGS)

test: $(VENV)/.test
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	$(BIN)/python -m scripts.bench $(ARGS)

language: $(VENV)/.run
	$(BIN)/python -m scripts.make_language $(CODE)

# An upgrade of the system's Python leaves an environment without its packages, or its Python.
BROKEN := $(shell test ! -f $(VENV)/.run || $(BIN)/python -c 'import dotenv' 2>/dev/null || echo broken)

$(VENV)/.run: pyproject.toml requirements.txt $(BROKEN)
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 16) else "Python 3.11 to 3.15 is needed. Try: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(if $(BROKEN),--clear) $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	@touch $@

$(addprefix $(VENV)/.,demo test lint bench): $(VENV)/.%: $(VENV)/.run
	$(BIN)/python -m pip install --quiet -c requirements.txt -e '.[$*]'
	@touch $@

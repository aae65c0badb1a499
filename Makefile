# Each target makes its own virtual environment, so all that they need is Python 3.14 or later.
# The version in .python-version is preferred, since the tests need ale-py, which has no build for a later one.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin
# The tests start some thousand Pythons, which would each compile our source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint install

run: .venv/installed
	$(BIN)/farm-coordinator run $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=3 --dist=worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: .venv/installed

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

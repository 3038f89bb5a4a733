# Needs only Python 3.11 or later, and make.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
FOLDERS := api display arithmetic relations grammar solver evals
PROBLEM := Mia has 12 apples. She gives 5 apples to Tom. How many apples does Mia have now?
UNANSWERABLE := Tao lost 3 cups. How many cups does Tao have now?

.PHONY: demo test lint format install clean FORCE

demo: $(VENV)/installed
	$(BIN)/groundo solve "$(PROBLEM)"
	$(BIN)/groundo solve "$(UNANSWERABLE)" || test $$? = 1
	$(BIN)/groundo correct "He eat a aple."
	$(BIN)/groundo query '(verb-kind gave ?kind)'

test: $(VENV)/installed-dev
	$(BIN)/pytest -q $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/python .ci/typecheck.py
	$(BIN)/lint-imports --no-logo
	$(BIN)/groundo correct --check README.md CHANGELOG.md docs

format: $(VENV)/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

install: $(VENV)/installed-dev

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "groundo needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# A strict editable install links each file into build/, so it is redone when files come or go.
$(VENV)/files: FORCE | $(BIN)/pip
	@{ pwd; find $(FOLDERS) -type f ! -name '*.pyc' ! -name '.*' | LC_ALL=C sort; } > $@.new
	@if cmp -s $@.new $@ && test -d build; then rm $@.new; else mv $@.new $@; fi

INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --config-settings editable_mode=strict

$(VENV)/installed: pyproject.toml $(VENV)/files
	$(INSTALL) --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml $(VENV)/files
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/installed

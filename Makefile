PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test lint bench requirements screenshots

run: .venv/base.installed
	$(BIN)/python manage.py demo

quick: .venv/dev.installed
	$(BIN)/pytest -n auto tests/engine tests/play/test_moves.py tests/play/commands tests/inbound/reading tests/compatibility

test: .venv/dev.installed
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates games tests --check --lint --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

bench: .venv/dev.installed
	$(BIN)/python -m tests.benchmarks

screenshots: .venv/dev.installed
	$(BIN)/pytest tests/browser/readme_screenshots.py

# Needs uv. Run it after changing the dependencies in pyproject.toml.
requirements:
	uv pip compile -q --universal --no-header --no-annotate pyproject.toml -o requirements/base.txt
	uv pip compile -q --universal --no-header --no-annotate pyproject.toml --extra dev -c requirements/base.txt -o requirements/dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

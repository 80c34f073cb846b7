PYTHON ?= python3
BIN := .venv/bin
COMPILE := uv pip compile -q --universal --no-header --no-annotate pyproject.toml
TEST_TOOLS := aiosmtpd hypothesis pytest pytest-django pytest-xdist time-machine

.PHONY: run quick test lowest lint bench requirements screenshots

run: .venv/base.installed
	$(BIN)/python manage.py demo

quick: .venv/dev.installed
	$(BIN)/pytest -n auto tests/engine tests/play/test_moves.py tests/play/commands tests/inbound/reading tests/compatibility

test: .venv/dev.installed
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

# The tests that lean hardest on each library, with the lowest versions that pyproject.toml allows.
lowest: .venv-lowest/installed
	PYTHONDONTWRITEBYTECODE= .venv-lowest/bin/pytest -n auto --dist loadfile @tests/packaging/lowest_tests.txt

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
# lowest.txt starts as a copy of dev.txt, so that all but our own dependencies keep their versions.
requirements:
	$(COMPILE) -o requirements/base.txt
	$(COMPILE) --extra dev -c requirements/base.txt -o requirements/dev.txt
	cp requirements/dev.txt requirements/lowest.txt
	($(COMPILE) --no-deps --resolution lowest-direct; printf '%s\n' $(TEST_TOOLS)) | $(COMPILE) - -o requirements/lowest.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

.venv-lowest/installed: requirements/lowest.txt
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile -r $<
	touch $@

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
LOWEST := .venv-lowest
DEV_READY := $(VENV)/.dev-ready
PARALLEL := -q -n auto --dist worksteal
RENDER_PATH := components jobs looks render session text transcript usage vcs

.PHONY: run test test-lowest lint check e2e wine bench docs pictures snapshots

run: $(READY)
	@$(BIN)/slotline

test: $(DEV_READY)
	$(BIN)/pytest $(PARALLEL)

# Snapshots are left out: they are pictures of what the pinned versions draw. So are the tests of
# the render path, which loads none of our dependencies, and those of failing system calls.
test-lowest: $(DEV_READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --resolution lowest-direct --editable .
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(LOWEST) --group test
	$(LOWEST)/bin/pytest $(PARALLEL) $(RENDER_PATH:%=--ignore tests/%) \
		--ignore tests/backends/slots/test_faults.py \
		--ignore tests/screens/test_snapshots.py --snapshot-warn-unused

lint: $(DEV_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict --platform linux
	$(BIN)/mypy --strict --platform darwin
	$(BIN)/mypy --strict --platform win32

check: lint test

e2e: $(DEV_READY)
	$(BIN)/python -m tests.e2e.install
	$(BIN)/pytest $(PARALLEL) tests/e2e --override-ini addopts=

wine: $(DEV_READY)
	$(BIN)/python -m tests.windows

bench: $(DEV_READY)
	$(BIN)/python -m benchmarks

docs: $(DEV_READY)
	$(BIN)/python -m docs.generate

pictures: $(DEV_READY)
	$(BIN)/python -m pip install --quiet --group pictures
	$(BIN)/python -m docs.pictures

snapshots: $(DEV_READY)
	$(BIN)/pytest -q --snapshot-update

# pip 25.2 knows dependency groups, and writes a launcher that does not import `re`.
$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.2"
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(DEV_READY): $(READY)
	$(BIN)/python -m pip install --quiet --group dev
	@touch $@

# Each target builds what it needs in .venv. Choose the interpreter with `make PYTHON=python3.12 ...`.
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
VENV := .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal
INSTALL := $(BIN)/pip install --quiet --no-compile --editable
# pip would do this on one core, and for the libraries' own tests too. A file that fails only loads more slowly.
BYTECODE := -@$(BIN)/python -m compileall -qq -j0 -x /tests/ $(VENV)/lib
TESTS ?= not slow and not release

.PHONY: run test ci test-release lint bench experiments reports training clean
.PRECIOUS: $(VENV)/with-%

run: $(VENV)/installed
	$(BIN)/simkit run wild-vikings --games 1e6 --out results/wild-vikings

test: $(VENV)/with-test
	$(PYTEST) -m '$(TESTS)'

# Both sets of tools are installed first, because two pips must not share an environment.
ci: $(VENV)/with-test $(VENV)/with-lint
	$(BIN)/python -m compileall -q simkit  # many tests start a Python of their own
	$(MAKE) --jobs 2 --output-sync=target lint test TESTS='not release'

test-release: $(VENV)/with-test
	$(PYTEST) -m release

lint: $(VENV)/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/with-bench
	$(BIN)/python -m benchmarks $(ONLY)

experiments: $(VENV)/installed
	for file in experiments/*.toml; do \
		$(BIN)/simkit experiment $$file --out results/experiments/$$(basename $$file .toml) || exit; done

reports: experiments
	$(BIN)/python experiments/publish.py results/experiments reports

training: $(VENV)/installed
	for file in experiments/training/*.toml; do \
		$(BIN)/simkit experiment $$file --out results/training/$$(basename $$file .toml) || exit; done

clean:
	rm -rf $(VENV) .*_cache .hypothesis

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "simkit needs Python 3.11 or later; name it with PYTHON=..." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	$(BYTECODE)
	@touch $@

$(VENV)/with-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	$(BYTECODE)
	@touch $@

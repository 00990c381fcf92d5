PYTHON ?= python3
BIN := .venv/bin
KILLS ?= 100
ON_POSTGRES := tests/rules/store tests/rules/service tests/bot/test_play.py \
	tests/process/test_delivery.py tests/process/test_run.py
# Left to pip, the wrong Python fails with a puzzle about conflicting dependencies.
SUPPORTED := import sys; (3, 11) <= sys.version_info[:2] <= (3, 14) or sys.exit( \
	"Trailwarden needs Python 3.11 to 3.14, and this is %d.%d. " % sys.version_info[:2] + sys.argv[1])

.PHONY: demo play run test test-postgres test-installs test-wheels extras soak stored-data
.PHONY: coverage check format bench screenshots reference

$(BIN)/pip:
	@$(PYTHON) -c '$(SUPPORTED)' 'Name one like this: make $(MAKECMDGOALS) PYTHON=python3.13'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# One stamp per extra, so that each target installs only what it uses.
.venv/.with-%: pyproject.toml constraints.txt | $(BIN)/pip
	@$(BIN)/python -c '$(SUPPORTED)' 'Delete the folder .venv, which was made with it.'
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@

demo: .venv/.with-demo
	$(BIN)/trailwarden demo

play: .venv/.with-preview
	$(BIN)/trailwarden demo --browser

run: .venv/.with-demo
	$(BIN)/trailwarden run

# Many tests start a process, which must not have to compile the source each time.
test: .venv/.with-demo .venv/.with-dev
	$(BIN)/python -m compileall -q bot rules migrations
	$(BIN)/pytest -q -n auto

coverage: .venv/.with-demo .venv/.with-dev
	$(BIN)/pytest -q -n auto --cov=bot --cov=rules --cov-branch --cov-report=term-missing:skip-covered

# Needs PostgreSQL's server programs, and starts a throwaway cluster.
test-postgres: .venv/.with-demo .venv/.with-dev .venv/.with-postgres
	.ci/with-postgres $(BIN)/pytest -q -n auto $(ON_POSTGRES)

test-installs: .venv/.with-demo .venv/.with-dev
	$(BIN)/pytest -q -n auto tests/process/installs.py

test-wheels: .venv/.with-demo .venv/.with-dev
	$(BIN)/pytest -q -n auto tests/process/wheels.py

# With these and Chromium, `make test` also plays in a browser.
extras: .venv/.with-preview .venv/.with-browser-test

soak: .venv/.with-demo
	$(BIN)/python -m tests.process.soak $(KILLS)

stored-data: .venv/.with-demo
	$(BIN)/python -m tests.stored.generate

check: .venv/.with-demo .venv/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.with-demo .venv/.with-bench
	$(BIN)/python -m tests.bench

screenshots: .venv/.with-preview .venv/.with-browser-test
	$(BIN)/python -m tests.screenshots

reference: .venv/.with-demo
	$(BIN)/python -m tests.reference

format: .venv/.with-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

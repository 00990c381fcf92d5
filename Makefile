PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo play run test check format bench screenshots

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp per extra, so that each target installs only what it uses.
.venv/.with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@

demo: .venv/.with-demo
	$(BIN)/trailwarden demo

play: .venv/.with-preview
	$(BIN)/trailwarden demo --browser

run: .venv/.with-demo
	$(BIN)/trailwarden run

test: .venv/.with-demo .venv/.with-dev
	$(BIN)/pytest -q -n auto

check: .venv/.with-demo .venv/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.with-demo .venv/.with-bench
	$(BIN)/python -m tests.bench

screenshots: .venv/.with-preview .venv/.with-browser-test
	$(BIN)/python -m tests.screenshots

format: .venv/.with-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

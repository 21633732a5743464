PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint bench

run: .venv/app-installed
	$(BIN)/streamlit run app.py --server.address 127.0.0.1 $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest $(ARGS)

quick: .venv/dev-installed
	$(BIN)/pytest --ignore tests/browser -m "not slow" $(ARGS)

lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome ci --error-on-warnings

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev-installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

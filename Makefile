# Each target installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test check bench chaos words picture

run: .venv/.run
	$(BIN)/blackjack-bot

demo: .venv/.demo
	$(BIN)/blackjack-bot demo

test: .venv/.dev
	$(BIN)/pytest -n 8 --dist worksteal

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m benchmarks.engine
	$(BIN)/python -m benchmarks.coach
	$(BIN)/python -m benchmarks.clicks
	$(BIN)/python -m benchmarks.neighbours
	$(BIN)/python -m benchmarks.imports
	$(BIN)/python -m benchmarks.challenge
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.evening
	$(BIN)/python -m benchmarks.event

chaos: .venv/.dev
	$(BIN)/python -m benchmarks.chaos sqlite
	$(BIN)/python -m benchmarks.chaos postgres --processes 2 --seed 2
	$(BIN)/python -m benchmarks.deadlocks

words: .venv/.run
	$(BIN)/python -m bot.text.extract

picture: .venv/.dev
	$(BIN)/python -m docs.screenshot

.venv/.run: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed; try: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	@touch $@

.venv/.demo: .venv/.run
	$(BIN)/pip install -q -c requirements.txt -e '.[demo]'
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: requirements-%.txt .venv/.run
	$(BIN)/pip install -q -r $<
	@touch $@

.venv/.bench: .venv/.dev

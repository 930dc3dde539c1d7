# Needs only Python 3.11 or later. Every target prepares the virtual environment that it uses.

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null

ifndef PYTHON
PYTHON := $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python $(NEW_ENOUGH) && echo $$python && exit; done; echo python3)
endif
VENV ?= .venv
RUN = "$(VENV)/bin/python" -m
PREPARE = "$(PYTHON)" .make/environment.py "$(VENV)"

# The tests start many servers, and each would compile every package again.
unexport PYTHONDONTWRITEBYTECODE

.SILENT:
.PHONY: help serve demo test lint lint-page faults bench pins check-python runtime-packages dev-packages

help:
	echo 'make serve   run the service; pass options as ARGS="--port 9000"'
	echo 'make demo    play one hand on a throwaway server'
	echo 'make test    run the tests; pass options for pytest as ARGS'
	echo 'make lint    check style, types and imports; for the web page it needs Node and npm'
	echo 'make faults  kill servers and databases under load, and check that nothing is lost'
	echo 'make bench   measure everything, in an hour or two; or some, as BENCH="actions store"'
	echo 'make pins    pin the dependencies in pyproject.toml; ARGS=--upgrade takes the newest'
	echo 'PYTHON= chooses the interpreter, and VENV= the folder of the virtual environment.'

serve demo: runtime-packages
	exec "$(VENV)/bin/sabacc" $@ $(ARGS)

test: dev-packages
	$(RUN) pytest -q -ra -n auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder $(ARGS)

faults: dev-packages
	$(RUN) pytest -q -ra tests/faults --thorough $(ARGS)

BENCH ?= engine actions streams store audit odds rankings options fairness growth many_games pruning feed sizing bots study tournament

bench: dev-packages
	failed=0; for name in $(BENCH); do \
		echo "== $$name"; $(RUN) tests.benchmarks.$$name || failed=1; done; exit $$failed

lint: dev-packages lint-page
	$(RUN) ruff check --quiet
	$(RUN) ruff format --check --quiet
	$(RUN) mypy
	"$(VENV)/bin/lint-imports"

JS = .make/js

# tsc reads no HTML, so it gets the verifier's script as the server gives it to the page.
lint-page: $(JS)/node_modules/.package-lock.json
	$(JS)/node_modules/.bin/biome check --error-on-warnings --config-path $(JS) $(ARGS) \
		api/sabacc_api/web
	mkdir -p $(JS)/extracted
	sed '1,/<script/d; /<\/script>/,$$d' api/sabacc_api/web/verify.html > $(JS)/extracted/verify.js
	$(JS)/node_modules/.bin/tsc --project $(JS)

$(JS)/node_modules/.package-lock.json: $(JS)/package.json $(JS)/package-lock.json
	command -v npm >/dev/null || { echo "Checking the web page needs Node and npm." >&2; exit 1; }
	cd $(JS) && npm ci --no-audit --no-fund --ignore-scripts --loglevel error

COMPILE = $(RUN) uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command 'make pins' pyproject.toml .make/build.in $(ARGS)

pins: check-python
	$(PREPARE)
	$(RUN) pip install --quiet --disable-pip-version-check 'uv>=0.8'
	$(COMPILE) --extra dev --output-file requirements-dev.txt
	$(COMPILE) --constraint requirements-dev.txt --output-file requirements.txt

runtime-packages: check-python
	$(PREPARE) requirements.txt

dev-packages: check-python
	$(PREPARE) requirements-dev.txt

check-python:
	"$(PYTHON)" $(NEW_ENOUGH) || { \
		echo "Python 3.11 or later is needed, and '$(PYTHON)' is older or missing." \
			"Name another with PYTHON=/path/to/python." >&2; exit 1; }

# .ci/setup puts uv in .tools/ when the system has none.
export PATH := $(PATH):$(CURDIR)/.tools/bin
BIN := .venv/bin

.PHONY: setup demo test test-oldest test-newest test-slow test-browser test-sources \
	test-apis test-packaging test-llama lint generated benchmark

setup:
	@.ci/setup

demo: setup
	rm -rf build/pizza
	$(BIN)/specgen init build/pizza --example pizza
	$(BIN)/specgen build build/pizza --yes
	$(BIN)/specgen ask build/pizza "What are the top 3 restaurants by revenue?"
	printf '%s\n' "I want to order a gourmet Margherita pizza in 20 minutes" yes \
		"What is the status of order 151?" "Cancel order 150" | $(BIN)/specgen ask build/pizza

test: setup
	$(BIN)/pytest -n auto

# The quick tests and a build of public data, on another Python. .ci/environment says which.
test-oldest test-newest: test-%: setup
	@.ci/environment $*
	build/environments/$*/bin/pytest -n auto
	build/environments/$*/bin/pytest -m slow tests/test_pizza_sales.py

test-slow: setup
	$(BIN)/pytest -n auto -m slow

test-browser:
	@.ci/setup browser
	$(BIN)/pytest -m browser

test-sources: setup
	tests/with_servers $(BIN)/pytest -m sources

test-apis: setup
	command -v gitea || test -x build/gitea/bin/gitea \
		|| micromamba create -q -y -p build/gitea -c conda-forge gitea
	PATH="$$PATH:$(CURDIR)/build/gitea/bin" $(BIN)/pytest -m apis

test-packaging: setup
	$(BIN)/pytest -m packaging

test-llama: setup
	command -v llama-server || test -x build/llama/bin/llama-server \
		|| micromamba create -q -y -p build/llama -c conda-forge llama.cpp
	PATH="$$PATH:$(CURDIR)/build/llama/bin" $(BIN)/pytest -m llama

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: setup
	$(BIN)/python tests/benchmarks/engine.py ../shared
	$(BIN)/python tests/benchmarks/service.py
	$(BIN)/python tests/benchmarks/minimizing.py ../shared
	$(BIN)/python tests/benchmarks/apis.py
	$(BIN)/python tests/benchmarks/pages.py
	$(BIN)/python tests/benchmarks/norms.py
	$(BIN)/python tests/benchmarks/scale.py ../shared
	$(BIN)/python tests/benchmarks/width.py
	$(BIN)/python tests/benchmarks/joins.py ../shared
	$(BIN)/python tests/benchmarks/builtin_planner.py ../shared/data
	tests/with_servers $(BIN)/python tests/benchmarks/transfer.py ../shared

# After a change to a template, or to seeds/payments.
generated: setup
	$(BIN)/specgen build seeds/payments

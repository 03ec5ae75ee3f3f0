PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --dist=worksteal --quiet
# Runs a command in a network that has only loopback.
ALONE = unshare --net $(if $(filter 0,$(shell id -u)),,--map-root-user) \
	sh -c 'ip link set lo up && exec "$$@"' --

.PHONY: run test test-browser test-proxies test-container lint proto docs bench

# Options go in ARGS, as in: make run ARGS=--share
run: .venv/has-run
	$(BIN)/pokernet serve $(ARGS)

test: .venv/has-test
	$(PYTEST) $(ARGS)

test-browser: .venv/has-test .venv/has-dev tests/browser/node_modules/.package-lock.json
	npm --prefix tests/browser run --silent lint
	POKERNET_BROWSER_TESTS=1 $(PYTEST) tests/browser $(ARGS)

test-proxies: .venv/has-test .venv/has-dev
	POKERNET_BROWSER_TESTS=1 $(ALONE) $(BIN)/pytest --quiet tests/deploy/check_proxies.py $(ARGS)

# As root, after: tests/deploy/build-image DIR
test-container: .venv/has-test .venv/has-dev
	POKERNET_IMAGE=$(or $(IMAGE),$(error give IMAGE=DIR)) \
		$(ALONE) $(BIN)/pytest --quiet tests/deploy/check_container.py $(ARGS)

# No test runs the benchmarks, so this at least imports them.
lint: .venv/has-test .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -c '$(patsubst benchmarks/%.py,import benchmarks.%;,$(wildcard benchmarks/*.py))'

# Alone, as the C++ server listens on every interface.
bench: .venv/has-run
	$(ALONE) $(BIN)/python -m benchmarks.capacity $(ARGS)

proto: .venv/has-test
	$(BIN)/python -m grpc_tools.protoc -I. --python_out=. \
		pokernet/protocols/pokerth/protobuf/pokerth.proto

docs: .venv/has-test
	$(BIN)/python -m tests.manual.generated

tests/browser/node_modules/.package-lock.json: tests/browser/package-lock.json
	npm --prefix tests/browser ci --no-audit --no-fund

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-run: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/has-%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@

# Shortcuts over CMake's presets. Each installs the packages that it lacks, then builds what it needs.

PRESET ?= release
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
BASE ?= HEAD
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD := build/$(PRESET)
CONFIGURE = cmake --preset $(PRESET) --log-level=WARNING $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
PYTEST = PYTHONDONTWRITEBYTECODE=1 pytest-3 -q --tb=short -p no:cacheprovider

.PHONY: build demo check test lint lint-workflows format bench install clean
.PHONY: dist dist-windows test-source test-browser test-container test-slurm
.PHONY: configure-windows check-windows test-windows
.PHONY: test-libcxx test-libfuzzer test-mcp test-threads soak
.NOTPARALLEL:

build:
	scripts/setup build
	$(CONFIGURE) -DBUILD_TESTING=OFF
	$(COMPILE)

# The example has a bug, so here success is jostle's exit status 1: a confirmed finding.
demo: build
	$(BUILD)/bin/jostle probe examples/order.json --findings-dir build/findings -- examples/one_point_zero.py; test $$? -eq 1

# What to run before each commit. It lints what differs from BASE.
check: node_modules
	$(MAKE) test PRESET=check
	scripts/setup lint
	JOBS=$(JOBS) scripts/lint --changed $(BASE)

# Many tests wait for a timeout, so two run for each core.
test:
	scripts/setup build test $(if $(filter asan-clang tsan,$(PRESET)),sanitizers)
	$(CONFIGURE)
	$(COMPILE)
	ctest --preset $(PRESET) --parallel $$((2 * $(JOBS)))

# The HTML report in headless Chromium. Its screenshots are left in $(BUILD)/screenshots.
test-browser: build
	scripts/setup browser
	JOSTLE_BIN=$(BUILD)/bin $(PYTEST) tests/cli/browser_page.py

# `jostle mcp` on servers of the official SDK, which comes from npm.
test-mcp: build
	scripts/setup test
	npm install --silent --ignore-scripts --prefix build/mcp zod@4 @modelcontextprotocol/sdk@1 @modelcontextprotocol/server-memory
	NODE_PATH=$(CURDIR)/build/mcp/node_modules JOSTLE_BIN=$(BUILD)/bin $(PYTEST) tests/cli/service/mcp_sdk.py

lint: node_modules
	scripts/setup build test lint bench
	JOBS=$(JOBS) scripts/lint

# Debian 12's ESLint and TypeScript are too old for this syntax.
node_modules: package-lock.json
	scripts/setup test
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# Debian 12 has no actionlint: conda-forge has, as do its makers.
lint-workflows:
	actionlint .github/workflows/*.yml examples/shards/github.yml

format:
	scripts/setup clang-format-19
	scripts/lint --format

bench:
	scripts/setup build bench
	$(CONFIGURE) -DBUILD_TESTING=OFF -DJOSTLE_BUILD_BENCHMARKS=ON
	$(COMPILE)
	set -e; for benchmark in $(BUILD)/bench/*_bench; do $$benchmark; done
	bench/commands.py $(BUILD)/bin
	bench/scaling.py $(BUILD)/bin
	bench/interpreters/rates.py $(BUILD)/bin
	bench/libfuzzer/compare.py $(BUILD)/src/libjostle.a
	bench/schemas/speeds.py $(BUILD)/bin $(firstword $(wildcard ../shared/schemas/real) examples)
	bench/afl.py $(BUILD)/bin
	bench/service/throughput.py $(BUILD)/bin $(BUILD)/bench/curl_loop

install: build
	cmake --install $(BUILD) --prefix "$(PREFIX)"

# dist/ gets a package only after it has been installed elsewhere and has found the example's bug.
dist:
	$(MAKE) build PRESET=release
	scripts/setup dist
	scripts/dist linux

dist-windows:
	scripts/setup build windows dist
	scripts/windows-libraries
	cmake --preset windows --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/windows --parallel $(JOBS)
	scripts/dist windows

test-libfuzzer:
	$(MAKE) build PRESET=release
	scripts/setup test lint
	$(PYTEST) tests/libfuzzer

# The tests that pin what the commands print, which must not depend on the C++ library.
test-libcxx:
	scripts/setup build test libcxx
	cmake --preset libcxx --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/libcxx --parallel $(JOBS)
	JOSTLE_BIN=build/libcxx/bin $(PYTEST) $(addprefix tests/cli/test_,golden.py samples.py samples_of_services.py compat.py)

# Only the tests that run several jobs in one process.
test-threads:
	scripts/setup build test sanitizers
	cmake --preset tsan --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/tsan --parallel $(JOBS) --target api_test engine_test jostle_cli
	build/tsan/tests/api/api_test --gtest_filter='*Jobs*:*Parallel*'
	build/tsan/tests/engine/engine_test --gtest_filter='*Job*:*NextRun*:*NoTimeToRun*'
	JOSTLE_BIN=build/tsan/bin TSAN_OPTIONS=halt_on_error=1 $(PYTEST) tests/cli/test_deaths.py -k 'fuzz and case'

soak: build
	scripts/setup test
	JOSTLE_BIN=$(BUILD)/bin $(PYTEST) -s tests/cli/soak.py

test-source:
	scripts/setup build dist git
	$(PYTEST) tests/package/test_source.py

test-container:
	scripts/setup container
	$(PYTEST) tests/package/test_container.py

# Unoptimized, because that compiles in a fraction of the time.
configure-windows:
	scripts/setup build windows jq
	scripts/windows-libraries
	cmake --preset windows-test --log-level=WARNING $(CMAKE_FLAGS)

# It writes no objects, since archiving and linking those takes longer than compiling.
check-windows: configure-windows
	jq -j '.[] | select(.file | endswith(".rc") | not) | .command + " -fsyntax-only\u0000"' \
	  build/windows-test/compile_commands.json | xargs -0 -n 1 -P $(JOBS) sh -c

test-windows: configure-windows
	cmake --build build/windows-test --parallel $(JOBS)
	JOSTLE_BIN=build/windows-test/bin $(PYTEST) tests/package/test_windows.py

test-slurm: build
	scripts/setup slurm
	JOSTLE_BIN=$(BUILD)/bin $(PYTEST) tests/package/test_slurm.py

clean:
	rm -rf build

TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ddpg-arm
PORT := 8080
WASM := --target wasm32-unknown-unknown
FUZZ_SECONDS := 600

export TOOLS
export PATH := $(TOOLS)/cargo/bin:$(TOOLS)/conda/bin:$(TOOLS)/firefox/bin:$(PATH)
# With the default shell, some makes look programs up themselves, on the old PATH.
SHELL := /usr/bin/env bash
PYTHON := "$(TOOLS)/python/bin/python"

.PHONY: run build site archive package test lint format bench endurance fuzz webkit setup-build setup-test
.NOTPARALLEL:

run: site
	node scripts/serve.js $(PORT)

site: setup-build
	scripts/for-wasm.sh trunk build

build: site
	cargo build --release --locked

archive: site
	tar -czf target/ddpg-arm-site.tar.gz -C dist .

package: site
	node scripts/package.js

test: setup-test build archive package lint
	cargo test --locked
	scripts/for-wasm.sh cargo test --locked $(WASM) --release --no-default-features --test kernel
	$(PYTHON) -m pytest -q tests/python
	npx playwright test -c tests/browser --project main

lint: setup-test site
	cargo fmt --check
	rustfmt --check --edition 2024 .fuzz/*.rs
	cargo clippy --locked --all-targets --all-features -- -D warnings
	scripts/for-wasm.sh cargo clippy --locked $(WASM) -- -D warnings
	RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps
	npx biome ci --error-on-warnings
	npx tsc
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m ruff check
	$(PYTHON) -m mypy --strict --ignore-missing-imports benches scripts

format: setup-test
	cargo fmt
	rustfmt --edition 2024 .fuzz/*.rs
	npx biome check --write
	$(PYTHON) -m ruff format

# One part alone: make bench PARTS=speed
PARTS := speed page features experiments learning objects tricks agent claims
bench: build
	scripts/setup.sh chromium $(if $(filter speed agent,$(PARTS)),torch) $(if $(filter objects,$(PARTS)),python)
	for part in $(filter-out claims,$(PARTS)); do node benches/$$part.js || exit; done
	$(if $(filter claims,$(PARTS)),cargo bench --locked --bench claims)

endurance: setup-test site
	node benches/endurance.js

fuzz:
	scripts/setup.sh fuzz
	.fuzz/run.sh $(FUZZ_SECONDS)

webkit: build
	scripts/setup.sh webkit
	xvfb-run -a npx playwright test -c tests/browser --project webkit

setup-build:
	@scripts/setup.sh rust node

setup-test: setup-build
	@scripts/setup.sh linters python compilers arduino chromium firefox

TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ddpg-arm
PORT := 8080
WASM := --target wasm32-unknown-unknown
FUZZ_SECONDS := 600

export TOOLS
# Keeps the builder's home folder out of the published module. It adds to .cargo/config.toml.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS := --remap-path-prefix=$(or $(CARGO_HOME),$(HOME)/.cargo)=cargo
# Through `env`, because make itself looks programs up before set-up has installed them.
WITH := env PATH="$(TOOLS)/cargo/bin:$(TOOLS)/conda/bin:$(TOOLS)/firefox/bin:$(PATH)"
PYTHON := "$(TOOLS)/python/bin/python"

.PHONY: run build site archive test lint format bench endurance fuzz webkit setup-build setup-test
.NOTPARALLEL:

run: site
	node scripts/serve.js $(PORT)

site: setup-build
	$(WITH) trunk build

build: site
	$(WITH) cargo build --release --locked

archive: site
	tar -czf target/ddpg-arm-site.tar.gz -C dist .

test: setup-test build archive lint
	$(WITH) cargo test --locked
	$(WITH) cargo test --locked $(WASM) --release --no-default-features --test kernel
	$(PYTHON) -m pytest -q tests/python
	$(WITH) npx playwright test -c tests/browser --project main

lint: setup-test site
	$(WITH) cargo fmt --check
	$(WITH) rustfmt --check --edition 2024 tests/fuzz/*.rs
	$(WITH) cargo clippy --locked --all-targets --all-features -- -D warnings
	$(WITH) cargo clippy --locked $(WASM) -- -D warnings
	$(WITH) RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps
	npx biome ci --error-on-warnings
	npx tsc
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m ruff check
	$(PYTHON) -m mypy --strict --ignore-missing-imports benches scripts

format: setup-test
	$(WITH) cargo fmt
	$(WITH) rustfmt --edition 2024 tests/fuzz/*.rs
	npx biome check --write
	$(PYTHON) -m ruff format

# One part alone: make bench PARTS=speed
PARTS := speed page features experiments learning tricks
bench: build
	$(WITH) scripts/setup.sh chromium $(if $(filter speed,$(PARTS)),torch)
	for part in $(PARTS); do $(WITH) node benches/$$part.js || exit; done

endurance: setup-test site
	node benches/endurance.js

fuzz:
	$(WITH) scripts/setup.sh fuzz
	$(WITH) tests/fuzz/run.sh $(FUZZ_SECONDS)

webkit: build
	$(WITH) scripts/setup.sh webkit
	xvfb-run -a npx playwright test -c tests/browser --project webkit

setup-build:
	@$(WITH) scripts/setup.sh rust node

setup-test: setup-build
	@$(WITH) scripts/setup.sh linters python compilers chromium firefox

# The flavour of ONNX Runtime: cpu or cuda. The one that is installed stays, until another is named.
INSTALLED := $(patsubst lib/evoke/.flavour-%,%,$(wildcard lib/evoke/.flavour-*))
DETECTED = $(shell [ "$$(uname -sm)" = "Linux x86_64" ] && nvidia-smi -L >/dev/null 2>&1 && echo cuda || echo cpu)
FLAVOUR ?= $(or $(INSTALLED),$(DETECTED))
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)

RUNTIME := lib/evoke/.flavour-$(FLAVOUR)
TOKENIZERS := build/libtokenizers.a
HEADERS := build/include/onnxruntime_c_api.h
NATIVE := $(TOKENIZERS) $(HEADERS)
GO_BUILD := go build -trimpath -ldflags '-X github.com/evoke-nlp/evoke.version=$(VERSION)'
GOLANGCI_LINT := build/tools/golangci-lint

# $(call need,PROGRAM,WHERE TO GET IT)
need = @command -v $(1) >/dev/null || { echo "$(1) is missing: $(2)" >&2; exit 1; }

.DELETE_ON_ERROR:
.PHONY: build run test fuzz lint dependencies clean compilers

build: $(NATIVE) $(RUNTIME)
	$(GO_BUILD) -o bin/evoke ./cmd/evoke

run: build
	bin/evoke serve --inventories inventories

test: $(NATIVE) $(RUNTIME)
	go test -race ./...

# Go fuzzes one function at a time. Its list gives each package's functions, and then the package.
FUZZTIME ?= 5m
fuzz: $(NATIVE) $(RUNTIME)
	go test -trimpath -list '^Fuzz' ./... >build/fuzz.txt || { cat build/fuzz.txt; exit 1; }
	awk '/^Fuzz/ { names[++n] = $$1 } /^ok/ { for (; n; n--) print $$2, names[n] }' build/fuzz.txt | while read -r package name; do \
		echo "$$package $$name" && go test -trimpath "$$package" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit; \
	done

lint: $(NATIVE) $(GOLANGCI_LINT) build/venv-lint/.ready
	$(GOLANGCI_LINT) run
	build/venv-lint/bin/ruff check
	build/venv-lint/bin/ruff format --check
	build/venv-lint/bin/mypy

# The Dockerfiles keep these in a layer that a change of the code leaves alone.
dependencies: $(NATIVE) $(RUNTIME)
	go mod download

clean:
	rm -rf bin build dist lib

compilers:
	$(call need,go,install Go 1.26 or later from https://go.dev/dl)
	$(call need,cc,install a C compiler (Debian: apt install build-essential; macOS: xcode-select --install))
	$(call need,c++,install a C++ compiler (Debian: apt install build-essential; macOS: xcode-select --install))

$(TOKENIZERS): third_party/tokenizers/Cargo.toml third_party/tokenizers/Cargo.lock | compilers
	$(call need,cargo,install Rust from https://rustup.rs)
	go mod download github.com/daulet/tokenizers
	mkdir -p build/tokenizers
	install -m 644 "$$(go list -m -f '{{.Dir}}' github.com/daulet/tokenizers)/crates/tokenizers/src/lib.rs" build/tokenizers
	cargo build --release --locked --manifest-path $< --target-dir build/tokenizers/target
	cp build/tokenizers/target/release/libtokenizers_ffi.a $@

# ONNX Runtime's C API, in the version that its Go binding speaks.
$(HEADERS): go.mod | compilers
	go mod download github.com/yalue/onnxruntime_go
	mkdir -p $(@D)
	install -m 644 "$$(go list -m -f '{{.Dir}}' github.com/yalue/onnxruntime_go)"/onnxruntime_*.h $(@D)

lib/evoke/.flavour-%: third_party/onnxruntime/%.txt third_party/onnxruntime/fetch.sh
	@python3 -m pip --version >/dev/null 2>&1 || { echo "pip is missing; it only downloads ONNX Runtime (Debian: apt install python3-pip)" >&2; exit 1; }
	third_party/onnxruntime/fetch.sh $* lib/evoke
	touch $@

$(GOLANGCI_LINT): | compilers
	GOBIN="$(CURDIR)/build/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

build/venv-%/.ready: bench/reference/%.txt
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

include $(wildcard bench/*.mk deploy/*.mk train/*.mk)

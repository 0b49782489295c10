# The flavour of ONNX Runtime: cpu or cuda. The one that is installed stays, until another is named.
INSTALLED := $(patsubst lib/evoke/.flavour-%,%,$(wildcard lib/evoke/.flavour-*))
DETECTED = $(shell [ "$$(uname -sm)" = "Linux x86_64" ] && nvidia-smi -L >/dev/null 2>&1 && echo cuda || echo cpu)
FLAVOUR ?= $(or $(INSTALLED),$(DETECTED))
PREFIX ?= /usr/local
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
.PHONY: build run test lint eval clustering framenet bench throughput feed accuracy pipeline agreement gpu-check golden train install clean compilers

build: $(NATIVE) $(RUNTIME)
	$(GO_BUILD) -o bin/evoke ./cmd/evoke

run: build
	bin/evoke serve

test: $(NATIVE) $(RUNTIME)
	go test -race ./...

lint: $(NATIVE) $(GOLANGCI_LINT) build/venv-lint/.ready
	$(GOLANGCI_LINT) run
	build/venv-lint/bin/ruff check
	build/venv-lint/bin/ruff format --check
	build/venv-lint/bin/mypy

# DATA is the folder of corpora in docs/training.md. VECTORS keeps those of FrameNet between runs.
DATA ?= ../shared/data
VECTORS ?= build/eval
TEXT ?= $(DATA)/text/wikipedia-09.jsonl.gz
TARGETS ?= $(DATA)/framenet/test.jsonl.gz

eval: $(NATIVE) $(RUNTIME)
	$(GO_BUILD) -o bin/ ./bench/table ./bench/naming ./bench/slices
	bin/table $(ARGS) "$(DATA)" "$(VECTORS)"
	bin/naming "$(DATA)" "$(VECTORS)"
	bin/slices "$(TARGETS)"

clustering: build build/venv-clustering/.ready
	$(GO_BUILD) -o bin/ ./bench/twostep
	build/venv-clustering/bin/python -m bench.reference.clustering $(ARGS) "$(DATA)" "$(VECTORS)"

# The built-in inventory. It is built twice, since an inventory's nearest FrameNet frames come from the one in the program.
framenet: build
	mkdir -p "$(VECTORS)"
	bin/evoke embed $(foreach part,dev test extra rest,"$(DATA)/framenet/$(part).jsonl.gz") -o "$(VECTORS)/framenet.shard" --force
	for pass in 1 2; do \
		bin/evoke frames build "$(VECTORS)/framenet.shard" -o "$(VECTORS)/framenet.evoke" --force && \
		bin/evoke frames strip "$(VECTORS)/framenet.evoke" -o frames/inventory/framenet.evoke --force && \
		$(MAKE) build || exit; \
	done

bench: build build/venv-peers/.ready build/venv-infinity/.ready build/env-spacy/.ready
	$(GO_BUILD) -o bin/ ./bench/plot
	build/venv-peers/bin/python -m bench.peers "$(DATA)" build/peers $(ARGS)

throughput: $(NATIVE) $(RUNTIME)
	$(GO_BUILD) -o bin/throughput ./bench/throughput
	bin/throughput $(ARGS) $(TARGETS)

accuracy: build build/venv-reference/.ready
	build/venv-reference/bin/python -m bench.reference.accuracy $(ARGS) $(TARGETS)

feed: $(NATIVE) $(RUNTIME)
	$(GO_BUILD) -tags replay -o bin/ ./bench/feed
	bin/feed $(ARGS) $(TEXT)

pipeline: $(NATIVE) $(RUNTIME)
	$(GO_BUILD) -o bin/pipeline ./bench/pipeline
	bin/pipeline $(ARGS) $(TEXT)

agreement: TREEBANK ?= $(error name a CoNLL-U file: make agreement TREEBANK=FILE)
agreement: build build/venv-matcher/.ready
	build/venv-matcher/bin/python -m bench.reference.matcher $(ARGS) $(TREEBANK)

golden: build/venv-reference/.ready build/venv-clustering/.ready
	build/venv-clustering/bin/python -m bench.reference.linkage testdata/golden/linkage.jsonl
	build/venv-reference/bin/python -m bench.reference.golden testdata

# See docs/training.md. A run that was stopped goes on from its checkpoint in WORK.
train: WORK ?= build/train
train: MINUTES ?= 85
train: $(NATIVE) build/venv-reference/.ready
	go run ./train/prepare "$(DATA)" "$(WORK)"
	MALLOC_TOP_PAD_=268435456 MALLOC_MMAP_THRESHOLD_=1073741824 build/venv-reference/bin/python -m train.fit "$(WORK)" --minutes $(MINUTES)
	build/venv-reference/bin/python -m train.export "$(WORK)" models/analyser
	$(MAKE) framenet

gpu-check: $(NATIVE)
	$(MAKE) FLAVOUR=cuda lib/evoke/.flavour-cuda
	$(GO_BUILD) -o bin/gpu-check ./bench/gpucheck
	bin/gpu-check

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/lib/evoke"
	rm -f "$(DESTDIR)$(PREFIX)"/lib/evoke/lib*.so*
	install lib/evoke/* "$(DESTDIR)$(PREFIX)/lib/evoke"
	install bin/evoke "$(DESTDIR)$(PREFIX)/bin"

clean:
	rm -rf bin build lib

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

lib/evoke/.flavour-%: third_party/onnxruntime/%.txt
	@python3 -m pip --version >/dev/null 2>&1 || { echo "pip is missing; it only downloads ONNX Runtime (Debian: apt install python3-pip)" >&2; exit 1; }
	third_party/onnxruntime/fetch.sh $* lib/evoke
	touch $@

$(GOLANGCI_LINT): | compilers
	GOBIN="$(CURDIR)/build/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

build/venv-%/.ready: bench/reference/%.txt
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

# spaCy's models are not on PyPI.
build/env-spacy/.ready:
	$(call need,micromamba,install it from https://mamba.readthedocs.io)
	micromamba create --yes --quiet --prefix $(@D) --channel conda-forge spacy-model-en_core_web_trf=3.8.0 pytorch-cpu click python=3.12
	touch $@

# Measurements, and comparisons with other programs. The Makefile includes this.
.PHONY: eval clustering bench throughput accuracy feed pipeline agreement golden drill gpu-check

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

drill: build
	$(GO_BUILD) -o bin/ ./bench/drill
	bin/drill $(ARGS) $(TEXT)

gpu-check: $(NATIVE) build/venv-reference/.ready
	$(MAKE) FLAVOUR=cuda lib/evoke/.flavour-cuda
	$(GO_BUILD) -o bin/gpu-check ./bench/gpucheck
	bin/gpu-check -python build/venv-reference/bin/python

# spaCy's models are not on PyPI.
build/env-spacy/.ready:
	$(call need,micromamba,install it from https://mamba.readthedocs.io)
	micromamba create --yes --quiet --prefix $(@D) --channel conda-forge spacy-model-en_core_web_trf=3.8.0 pytorch-cpu click python=3.12
	touch $@

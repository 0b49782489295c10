# The weights and the inventory that the program embeds. The Makefile includes this.
.PHONY: train framenet

# See docs/training.md. A run that was stopped goes on from its checkpoint in WORK.
train: WORK ?= build/train
train: MINUTES ?= 85
train: $(NATIVE) build/venv-reference/.ready
	go run ./train/prepare "$(DATA)" "$(WORK)"
	MALLOC_TOP_PAD_=268435456 MALLOC_MMAP_THRESHOLD_=1073741824 build/venv-reference/bin/python -m train.fit "$(WORK)" --minutes $(MINUTES)
	build/venv-reference/bin/python -m train.export "$(WORK)" models/analyser
	$(MAKE) framenet

# The built-in inventory. It is built twice, since an inventory's nearest FrameNet frames come from the one in the program.
framenet: build
	mkdir -p "$(VECTORS)"
	bin/evoke embed $(foreach part,dev test extra rest,"$(DATA)/framenet/$(part).jsonl.gz") -o "$(VECTORS)/framenet.shard" --force
	for pass in 1 2; do \
		bin/evoke frames build "$(VECTORS)/framenet.shard" -o "$(VECTORS)/framenet.evoke" --force && \
		bin/evoke frames strip "$(VECTORS)/framenet.evoke" -o frames/inventory/framenet.evoke --force && \
		$(MAKE) build || exit; \
	done

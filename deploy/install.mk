# Installation, and the archive. The Makefile includes this.
.PHONY: install uninstall dist

PREFIX ?= /usr/local
# Most shells leave the tilde in PREFIX=~/.local.
ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

bash_COMPLETION := share/bash-completion/completions/evoke
fish_COMPLETION := share/fish/vendor_completions.d/evoke.fish
zsh_COMPLETION := share/zsh/site-functions/_evoke
SHELLS := bash fish zsh
COMPLETIONS := $(foreach name,$(SHELLS),$($(name)_COMPLETION))

install: build $(SHELLS:%=build/completion.%) build/THIRD_PARTY_LICENSES
	umask 022 && mkdir -p $(foreach path,bin lib/evoke share/doc/evoke/docs $(dir $(COMPLETIONS)),"$(ROOT)/$(path)")
	rm -f "$(ROOT)"/lib/evoke/lib*.so*
	install -m 644 lib/evoke/lib*.so* "$(ROOT)/lib/evoke"
	install bin/evoke "$(ROOT)/bin"
	install -m 644 README.md LICENSE NOTICE build/THIRD_PARTY_LICENSES "$(ROOT)/share/doc/evoke"
	install -m 644 docs/*.md docs/*.png docs/*.svg "$(ROOT)/share/doc/evoke/docs"
	$(foreach name,$(SHELLS),install -m 644 build/completion.$(name) "$(ROOT)/$($(name)_COMPLETION)" &&) true

uninstall:
	rm -rf $(foreach path,bin/evoke lib/evoke share/doc/evoke $(COMPLETIONS),"$(ROOT)/$(path)")

# An installation in one folder, which runs wherever it is unpacked.
dist: ARCHIVE = evoke-$(or $(VERSION),devel)-$(shell go env GOOS)-$(shell go env GOARCH)-$(FLAVOUR)
dist:
	rm -rf build/dist
	$(MAKE) install DESTDIR= PREFIX=build/dist/$(ARCHIVE)
	mkdir -p dist
	tar --create --gzip --owner 0 --group 0 --numeric-owner --file dist/$(ARCHIVE).tar.gz --directory build/dist $(ARCHIVE)
	cd dist && sha256sum $(ARCHIVE).tar.gz >$(ARCHIVE).tar.gz.sha256
	rm -rf build/dist

build/completion.%: build
	bin/evoke completion $* >$@

# Under make -j, Cargo would warn that it cannot reach the job server.
build/THIRD_PARTY_LICENSES: build
	MAKEFLAGS= third_party/licenses.sh >$@

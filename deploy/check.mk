# The check of the Helm chart. The Makefile includes this.
.PHONY: deploy-check

DEPLOY_TOOLS := build/env-deploy

deploy-check: build $(DEPLOY_TOOLS)/.ready
	PATH="$(CURDIR)/bin:$(CURDIR)/$(DEPLOY_TOOLS)/bin:$$PATH" go test -trimpath -tags deploy -count 1 -timeout 20m -v $(ARGS) ./deploy

# conda-forge's Prometheus has no promtool. Debian's is unpacked, since to install it would start a server.
$(DEPLOY_TOOLS)/.ready:
	$(call need,micromamba,install it from https://mamba.readthedocs.io)
	micromamba create --yes --quiet --prefix $(@D) --channel conda-forge \
		kubernetes-helm=4.2.0 kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16
	command -v promtool || { cd $(@D) && apt-get download prometheus && \
		dpkg-deb --fsys-tarfile prometheus_*.deb | tar --extract --strip-components 2 ./usr/bin/promtool; }
	touch $@

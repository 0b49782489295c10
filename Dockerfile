# evoke for CPUs.
# docs/deployment.md has the arguments, and how to run it.
ARG MODEL=google-bert/bert-base-uncased

FROM rust:1.95-slim-bookworm AS rust

FROM golang:1.26-bookworm AS build
COPY --from=rust /usr/local/cargo /usr/local/cargo
COPY --from=rust /usr/local/rustup /usr/local/rustup
ENV CARGO_HOME=/usr/local/cargo RUSTUP_HOME=/usr/local/rustup PATH=/usr/local/cargo/bin:$PATH FLAVOUR=cpu
RUN apt-get update && apt-get install --yes --no-install-recommends python3-pip
WORKDIR /src
COPY Makefile go.mod go.sum ./
COPY third_party third_party
RUN make dependencies
COPY . .
ARG VERSION
# A fresh checkout is newer than the cached dependencies, though its content is the same.
RUN make --touch dependencies && make install PREFIX=/out VERSION="$VERSION"
ARG MODEL
RUN mkdir /models && if [ -n "$MODEL" ]; then HF_HOME=/models /out/bin/evoke fetch --model "$MODEL"; fi

FROM debian:bookworm-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /models /var/cache/evoke
COPY --from=build /out /usr/local
ARG MODEL
ENV HF_HOME=/var/cache/evoke EVOKE_MODEL=$MODEL EVOKE_LISTEN=:8080
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["evoke"]
CMD ["serve"]

version: "2"

run:
  build-tags: [deploy, replay]

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/evoke-nlp/evoke]

linters:
  enable: [bodyclose, depguard, errname, errorlint, gocritic, intrange, misspell, modernize, nilerr, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      # Imports point one way: cmd, server, bench → the root → frames, clauses, models, corpus → cluster, syntax, batching, gpu.
      rules:
        foundations:
          files: ["**/cluster/**", "**/syntax/**", "**/batching/**", "**/gpu/**", "!$test"]
          list-mode: lax
          allow: [github.com/evoke-nlp/evoke/gpu/onnx, github.com/evoke-nlp/evoke/syntax, github.com/evoke-nlp/evoke/internal/parallel]
          deny:
            - { pkg: github.com/evoke-nlp/evoke, desc: these packages import nothing of the project but its loop over cores }
        stages:
          files: ["**/frames/**", "**/clauses/**", "**/models/**", "**/corpus/**", "**/internal/**"]
          deny:
            - { pkg: github.com/evoke-nlp/evoke$, desc: the Engine is above this package }
            - { pkg: github.com/evoke-nlp/evoke/server, desc: the server is above this package }
        pure-go:
          files: ["**/cluster/**", "**/syntax/**", "**/batching/**", "**/corpus/**", "**/clauses/**", "**/frames/**", "**/internal/**"]
          deny:
            - { pkg: C$, desc: this package builds without cgo }
            - { pkg: github.com/evoke-nlp/evoke/gpu, desc: this package builds without cgo }
            - { pkg: github.com/evoke-nlp/evoke/models, desc: this package builds without cgo }
        onnxruntime:
          files: ["!**/gpu/*.go"]
          deny:
            - { pkg: github.com/yalue/onnxruntime_go, desc: only package gpu talks to ONNX Runtime }

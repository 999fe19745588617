version: "2"

run:
  build-tags: [drivers]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  settings:
    # Imports point only towards the bottom of the stack.
    depguard:
      rules:
        foundations:
          files: ["**/vk/**", "**/internal/gpu/**", "**/primitives/**", "**/profiling/**", "**/internal/summaries/**", "**/internal/regress/**"]
          deny:
            - pkg: github.com/throng/throng/compute
            - pkg: github.com/throng/throng/scenarios
        no-device:
          files: ["**/primitives/**", "**/profiling/**", "**/internal/summaries/**", "**/internal/regress/**"]
          deny:
            - pkg: github.com/throng/throng/vk
            - pkg: github.com/throng/throng/internal/gpu
        shared:
          files: ["**/internal/feed/**", "**/internal/layout/**", "**/internal/columns/**", "**/internal/textfile/**", "**/internal/keyfile/**", "**/internal/cells/**", "**/internal/table/**", "**/internal/output/**", "**/internal/benchmarks/**"]
          deny:
            - pkg: github.com/throng/throng/vk
            - pkg: github.com/throng/throng/internal/gpu
            - pkg: github.com/throng/throng/primitives
            - pkg: github.com/throng/throng/profiling
            - pkg: github.com/throng/throng/compute
            - pkg: github.com/throng/throng/scenarios
        compute:
          files: ["**/compute/**"]
          deny:
            - pkg: github.com/throng/throng/scenarios
        runner: # it learns of scenarios only from the registry
          files: ["**/scenarios/**", "**/cmd/**", "!**/scenarios/internal/builtin/**", "!**/scenarios/registry.go", "!**/scenarios/battle/**", "!$test"]
          deny:
            - pkg: github.com/throng/throng/scenarios/internal/builtin
        registry: # which takes the list, and no scenario in it
          files: ["**/scenarios/registry.go"]
          deny:
            - pkg: github.com/throng/throng/scenarios/internal/builtin/
        builtins: # they are ordinary clients of package define
          files: ["**/scenarios/internal/builtin/**"]
          deny:
            - pkg: github.com/throng/throng/scenarios/internal/runner
            - pkg: github.com/throng/throng/internal/value
            - pkg: github.com/throng/throng/internal/keyfile
        binding:
          files: ["!**/internal/gpu/**", "!**/examples/renderer/**"] # that example stands for a foreign engine
          deny:
            - pkg: github.com/vulkan-go/vulkan
        cgo:
          files: ["!**/internal/gpu/**", "!**/examples/renderer/**", "!**/cmd/libthrong/*.go"]
          deny:
            - pkg: C$
        c-library: # it is an ordinary client of the Go API
          files: ["**/cmd/libthrong/**", "!$test"]
          deny:
            - pkg: github.com/throng/throng/internal
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^(panic|print|println|fmt\.Print.*|log\..*|os\.Exit)$
          msg: the library returns errors
    gocognit:
      min-complexity: 25
    gocritic:
      disabled-checks: [dupSubExpr, underef] # they misread the code that cgo generates
  exclusions:
    rules:
      - path: ^(cmd|examples)/|example_test\.go$
        linters: [forbidigo]
      - path: _test\.go$
        linters: [gocognit]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/throng/throng]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

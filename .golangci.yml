version: "2"

run:
  timeout: 30m
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - dupword
    - durationcheck
    - errname
    - errorlint
    - fatcontext
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - mirror
    - modernize
    - nakedret
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Nothing can be done about a terminal that takes no output.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    paths:
      - node_modules
    rules:
      # A deferred Close is of something that was only read, or is being given up.
      - linters: [errcheck]
        source: '^\s*defer [\w.]+\.Close(Now)?\(\)'
      # The page calls these, and the linter does not know go:wasmexport.
      - linters: [unused]
        path: internal/(bridge|lab/program)/\w+_js\.go

formatters:
  enable:
    - gci
    - gofmt
  settings:
    gci:
      sections: [standard, default, localmodule]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

# Copy this to .github/workflows/. It gates each pull request against the commit that it would merge into.
name: Performance gate

on: pull_request

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    # A fork's code must not run on a machine of your own.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 30
    steps:
      # A runner of your own keeps its workspace from run to run.
      - name: Clear earlier results
        id: clear
        run: rm -rf results

      - uses: actions/checkout@v5
        with:
          path: candidate
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: baseline
      - uses: actions/setup-go@v6
        with:
          go-version-file: candidate/go.mod
          cache-dependency-path: candidate/go.sum

      - name: Build both sides
        run: |
          make -C baseline build
          make -C candidate build

      - name: Gate
        run: |
          accept=()
          if [[ -f candidate/accept.yaml ]]; then accept=(--accept candidate/accept.yaml); fi
          candidate/bin/throng gate ci --require-gpu --budget 20m "${accept[@]}" \
            --baseline baseline/bin/throng --candidate candidate/bin/throng \
            --markdown "$GITHUB_STEP_SUMMARY" --junit results/gate.xml --out results

      - name: Draw the report
        if: ${{ !cancelled() && steps.clear.outcome == 'success' && hashFiles('results/gate.json') != '' }}
        run: candidate/bin/throng report results -o results/report.html

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.clear.outcome == 'success' }}
        with:
          name: gate
          path: results

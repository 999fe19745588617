version: 1
accept:
  - case: only
    baseline: "runs-74a48ed018a49ff3"
    candidate: "e3b0c44298fc1c14"
    lost: ["frames", "waits"]
    reason: a sample

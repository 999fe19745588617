# Wolves and their prey, with no Go:
#   throng run examples/predators/predators.yaml --gif predators.gif --csv predators.csv
version: 1
scenario: agents
actors: 6000
capacity: 100000
extent: [160, 100, 0]
wrap: true
grid: {cell: 2}
warmup: 0
frames: 600
counters: [prey, wolves]
stop_at_zero: [prey, wolves]
colors: kind
legend: [prey, wolves]

buffers:
  - {name: kind, per: actor, words: 1}
  - {name: energy, per: actor, words: 1}

passes:
  - name: live
    shader: live.comp
    when: simulating
    buffers: [kind, energy]
    constants: {sight: 2, bite: 0.5, fertility: 0.04, crowding: 14, meal: 0.3, hunger: 0.04}

version: 1
scenario: agents
from: lives.csv
capacity: 2000
wrap: true
map: field.map
goals: [[1, 3], [10, 2]]
counters: [prey, wolves]
stop_at_zero: [prey]
grid: {cell: 1}
warmup: 0
frames: 60
colors: kind
legend: [prey, wolves]
buffers: [{name: kind, per: actor, words: 1}, {name: energy, per: actor, words: 1}]
passes: [{name: live, shader: lives.comp, when: simulating, buffers: [kind, energy]}]

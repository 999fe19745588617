version: 1
scenario: agents
actors: 500
extent: [40, 20, 0]
grid: {cell: 2}
warmup: 0
frames: 3
colors: near
buffers: [{name: near, per: actor, words: 1}]
passes: [{name: near, shader: agents.comp, when: simulating, buffers: [near]}]

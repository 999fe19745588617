# The same pass as main.go's, with no Go:
#   throng run examples/heat/heat.yaml --capture heat.cap && throng inspect heat.cap
version: 1
scenario: move
actors: 10000
moved: 1%
frames: 60

buffers:
  - {name: heat, per: actor, words: 1}
  - {name: hot, words: 1, clear: true}
passes:
  - name: heat
    shader: heat.comp
    over: actors
    buffers: [heat, hot]
    constants: {source: [0, 0, 0], radius: 300}

# Craig Reynolds's flocking rules, with no Go:
#   throng run examples/boids/boids.yaml --gif boids.gif
version: 1
scenario: agents
actors: 12000
extent: [480, 270, 0]
grid: {cell: 6}
warmup: 0
frames: 240
tick_hz: 30
colors: compass

buffers:
  - {name: heading, per: actor, words: 2}
  - {name: next_heading, per: actor, words: 2}
  - {name: compass, per: actor, words: 1}

# Every boid steers before any heading changes, so the run repeats.
passes:
  - name: steer
    shader: steer.comp
    when: simulating
    buffers: [heading, next_heading]
    constants: {sight: 6, room: 2.5, alignment: 2, cohesion: 0.15, separation: 4, walls: [240, 135]}
  - name: fly
    shader: fly.comp
    when: simulating
    buffers: [heading, next_heading, compass]
    constants: {speed: 12}

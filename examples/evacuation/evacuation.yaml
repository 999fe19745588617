# People leave a hall by its two exits, with no Go:
#   throng run examples/evacuation/evacuation.yaml --gif evacuation.gif
version: 1
scenario: agents
from: people.csv # made up; a cell is a metre, and pace is in metres a second
map: hall.map
goals: [[0, 20], [59, 9]]
grid: {cell: 1}
tick_hz: 10
warmup: 0
frames: 6000
counters: [inside, left_west, left_east]
stop_at_zero: [inside]
colors: exit
legend: [going west, going east]

buffers:
  - {name: pace, per: actor, words: 1}
  - {name: exit, per: actor, words: 1}

passes:
  - name: walk
    shader: walk.comp
    when: simulating
    buffers: [pace, exit]
    constants: {room: 0.6, push: 2.5, sway: 0.2}

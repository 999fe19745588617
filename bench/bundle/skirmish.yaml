# 27 units against 30 on open ground: the size of SMAX's 27m_vs_30m, with its marines' figures.
version: 1
scenario: rts
map: skirmish.map
tick_hz: 16
warmup: 0
frames: 800
stop_on_victory: true
unit_types:
  marine: {health: 45, damage: 9, reload: 0.61, range: 4.25, radius: 0.375, speed: 3.15}
factions:
  - {name: red, spawn: [{type: marine, count: 27, area: [5, 13, 11, 19]}], orders: [{move_to: [24, 16]}]}
  - {name: blue, spawn: [{type: marine, count: 30, area: [21, 13, 27, 19]}], orders: [{move_to: [8, 16]}]}

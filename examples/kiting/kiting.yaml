# Archers are faster than swordsmen, but lose to them if they stand and shoot.
version: 1
scenario: rts
motion: host # a battle this small is faster there
tick_hz: 16
warmup: 0
stop_on_victory: true
unit_types:
  archer: {speed: 4.5, radius: 0.4, range: 6, damage: 10, reload: 1, health: 40}
  swordsman: {speed: 3, radius: 0.4, range: 0.3, damage: 12, reload: 0.8, health: 80}
factions:
  - name: red
    spawn: [{type: archer, count: 10, area: [18, 18, 24, 30]}]
  - name: blue
    spawn: [{type: swordsman, count: 14, area: [36, 18, 42, 38]}]
    orders: [{mode: hunt}]

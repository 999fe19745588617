# A small battle with every key and mode, on generated terrain. Some seeds are won, some end in a stalemate, and some run out of frames.
version: 1
scenario: rts
warmup: 0
frames: 330
stop_on_victory: true
unit_types:
  pike: {cost: 60, speed: 7, radius: 0.4, range: 0.5, sight: 7, damage: 20, reload: 0.3, bonus: {knight: 25}, armor: 1, health: 70, prefers: weakest, targets: [ground]}
  knight: {cost: 150, speed: 12, radius: 0.8, range: 0.3, damage: 30, reload: 0.4, armor: 4, health: 160, targets: [ground]}
  mortar: {cost: 120, speed: 5, radius: 0.5, range: 13, min_range: 4, splash: 1.5, damage: 25, health: 50, prefers: strongest, targets: [ground]}
  drone: {cost: 40, speed: 14, radius: 0.2, range: 3, sight: 4, damage: 1, reload: 0.02, health: 20, flying: true}
  flak: {speed: 0, radius: 0.5, range: 7, damage: 0, bonus: {drone: 12}, reload: 0.5, health: 60}
factions:
  - name: red
    team: west
    spawn:
      - {type: pike, count: 9, area: [2, 4, 10, 24]}
      - {type: mortar, count: 2, area: [2, 4, 10, 24], squad: guns}
      - {type: pike, count: 3, area: [2, 4, 10, 24], frame: 90}
    orders: [{move_to: middle}, {frame: 40, squad: guns, mode: hold}, {frame: 120, mode: hunt}]
  - name: green
    team: west
    spawn: [{type: flak, count: 1, area: [14, 8, 20, 22]}]
  - name: blue
    spawn:
      - {type: knight, count: 5, area: [30, 4, 40, 24]}
      - {type: drone, count: 3, area: [30, 4, 40, 24], squad: air}
    orders: [{mode: hunt}, {squad: air, waypoints: [north, [4, 4], middle], mode: move}]

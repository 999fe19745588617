package file

// Default is two equal armies that meet in the middle, each with guns behind it and flyers on a flank.
func Default() *Battle {
	army := func(name, flank string) Faction {
		middle := []Place{{Name: "middle"}}
		return Faction{
			Name: name,
			Spawns: []Spawn{
				{Type: "tank", Count: 1000}, {Type: "infantry", Count: 3700}, {Type: "gun", Count: 100, Squad: "guns"}, {Type: "flyer", Count: 200, Squad: "wing"},
			},
			Orders: []Order{
				{MoveTo: middle}, {Squad: "wing", Waypoints: []Place{{Name: flank}, middle[0]}},
				{Frame: 240, Squad: "guns", Mode: Hold}, {Frame: 480, Squad: "guns", MoveTo: middle},
			},
		}
	}
	both := Targets{true, true}
	return &Battle{
		Types: []Type{
			{Name: "tank", Cost: 100, Speed: 4, Radius: 0.45, Range: 6, Reload: 1.5, Damage: 40, Health: 100, Targets: Targets{Ground: true}},
			{Name: "infantry", Cost: 25, Speed: 4, Radius: 0.3, Range: 4, Reload: 0.5, Damage: 6, Health: 30, Targets: both},
			{Name: "gun", Cost: 150, Speed: 3, Radius: 0.5, Range: 14, MinRange: 3, Splash: 1.5, Reload: 4, Damage: 20, Health: 60, Targets: Targets{Ground: true}},
			{Name: "flyer", Cost: 75, Speed: 9, Radius: 0.4, Range: 4, Reload: 0.5, Damage: 8, Health: 40, Flying: true, Targets: both},
		},
		Factions: []Faction{army("red", "north"), army("blue", "south")},
	}
}

// These two are [Default] as a scenario file has it.
const typesExample = `
unit_types:
  tank: {cost: 100, speed: 4, radius: 0.45, range: 6, damage: 40, reload: 1.5, health: 100, targets: [ground]}
  infantry: {cost: 25, speed: 4, radius: 0.3, range: 4, damage: 6, reload: 0.5, health: 30}
  gun: {cost: 150, speed: 3, radius: 0.5, range: 14, min_range: 3, splash: 1.5, damage: 20, reload: 4, health: 60, targets: [ground]}
  flyer: {cost: 75, speed: 9, radius: 0.4, range: 4, damage: 8, reload: 0.5, health: 40, flying: true}
`

const factionsExample = `
factions:
  - name: red
    spawn:
      - {type: tank, count: 1000}
      - {type: infantry, count: 3700}
      - {type: gun, count: 100, squad: guns}
      - {type: flyer, count: 200, squad: wing}
    orders:
      - {frame: 0, move_to: middle}
      - {frame: 0, squad: wing, waypoints: [north, middle]}
      - {frame: 240, squad: guns, mode: hold}
      - {frame: 480, squad: guns, move_to: middle}
  - name: blue
    spawn:
      - {type: tank, count: 1000}
      - {type: infantry, count: 3700}
      - {type: gun, count: 100, squad: guns}
      - {type: flyer, count: 200, squad: wing}
    orders:
      - {frame: 0, move_to: middle}
      - {frame: 0, squad: wing, waypoints: [south, middle]}
      - {frame: 240, squad: guns, mode: hold}
      - {frame: 480, squad: guns, move_to: middle}
`

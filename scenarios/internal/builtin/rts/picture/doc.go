// Package picture draws a battle from above, with a legend under it. It knows nothing of the rules.
//
// A faction has a hue. A type has a tint of that hue, which still shows when a unit is one pixel, and a shape,
// which shows when it is larger. A large unit turns dark from the rear as it loses health. Goals and waypoints
// lie over the units, and one that several factions share has a sector for each.
//
// A picture's palette and size depend only on the view, the map, the types and the factions, so the pictures
// of one battle make a GIF. Lengths are in cells, and y points down.
package picture

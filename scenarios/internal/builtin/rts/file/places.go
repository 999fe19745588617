package file

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/scenarios/define"
)

// Landmarks are the places that have names, in quarters of the map.
var Landmarks = map[string]image.Point{"middle": {2, 2}, "north": {2, 1}, "south": {2, 3}, "west": {1, 2}, "east": {3, 2}}

func places(into *[]Place, most int, form string) define.Value {
	return define.Parsed(into, formatPlaces, func(text string) (list []Place, err error) {
		for words := items(text); len(words) > 0 && err == nil; words = words[1:] {
			if _, named := Landmarks[words[0]]; named {
				list = append(list, Place{Name: words[0]})
				continue
			}
			var point []float64
			if err = define.Numbers(&point, 2, 0, terrain.MaxSide).Set(strings.Join(words[:min(len(words), 2)], ",")); err == nil {
				list, words = append(list, Place{X: point[0], Y: point[1]}), words[1:]
			}
		}
		if err == nil && (len(list) == 0 || len(list) > most) {
			err = fmt.Errorf("this has %d places", len(list))
		}
		if err != nil {
			return nil, fmt.Errorf("expected %s or middle, north, south, east or west: %w", form, err)
		}
		return list, nil
	})
}

func formatPlaces(list []Place) string {
	var words []string
	for _, p := range list {
		words = append(words, cmp.Or(p.Name, fmt.Sprintf("[%v, %v]", p.X, p.Y)))
	}
	return strings.Join(words, ", ")
}

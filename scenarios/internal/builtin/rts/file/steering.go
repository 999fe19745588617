package file

import (
	"fmt"
	"math"

	"github.com/throng/throng/scenarios/define"
)

// ReadOrder takes the file's keys and a faction, in JSON or YAML, and also units and attack. It leaves alone what the text does not set.
func ReadOrder(text string, o *Order) (faction string, err error) {
	keys := append(orderKeys(o),
		define.Key{Name: "faction", Value: define.Text(&faction, nil)},
		define.Key{Name: "units", Value: define.Parsed(&o.Units, func(ids []int) string { return fmt.Sprint(ids) }, parseIDs)},
		define.Key{Name: "attack", Value: optional(&o.Attack, unitID)})
	err = define.Mapping(keys...).Set(text)
	return faction, err
}

// ReadSpawn is ReadOrder for a reinforcement.
func ReadSpawn(text string, s *Spawn) (faction string, err error) {
	keys := append(spawnKeys(s), define.Key{Name: "faction", Required: true, Value: define.Text(&faction, nil)})
	err = define.Mapping(keys...).Set(text)
	return faction, err
}

func unitID(into *int) define.Value { return define.Int(into, 0, math.MaxInt32) }

// parseIDs does not return nil for an empty list, as that would mean the whole faction.
func parseIDs(text string) ([]int, error) {
	words := items(text)
	ids := make([]int, len(words))
	for i, word := range words {
		if err := unitID(&ids[i]).Set(word); err != nil {
			return nil, fmt.Errorf("expected a list of units' IDs: %w", err)
		}
	}
	return ids, nil
}

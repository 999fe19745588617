package summaries

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// marshalObject writes a list as an object whose keys keep their order, which those of a map would not.
func marshalObject[Item, Value any](items []Item, split func(Item) (key string, value Value)) ([]byte, error) {
	object := []byte{'{'}
	for i, item := range items {
		key, value := split(item)
		quoted, err := json.Marshal(key)
		if err != nil {
			return nil, err
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%s:%s", quoted, encoded)
	}
	return append(object, '}'), nil
}

// unmarshalObject undoes that. It takes null for no items.
func unmarshalObject[Item, Value any](object []byte, what string, join func(key string, value Value) Item) (items []Item, err error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, err := decoder.Token(); open == nil {
		return nil, err
	} else if open != json.Delim('{') {
		return nil, fmt.Errorf("the %s are not an object", what)
	}
	for decoder.More() {
		var value Value
		key, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err != nil {
			return nil, err
		}
		items = append(items, join(fmt.Sprint(key), value))
	}
	return items, nil
}

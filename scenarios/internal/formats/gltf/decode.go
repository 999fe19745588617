package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// decodeList goes element by element, so that an error can say which. The check may be nil.
func decodeList[T any](into *[]*T, kind string, elements []json.RawMessage, check func([]byte) error) error {
	for i, text := range elements {
		if text[0] != '{' {
			return fmt.Errorf("%s %d is not an object", kind, i)
		}
		element := new(T)
		err := unmarshal(text, element)
		if err == nil && check != nil {
			err = check(text)
		}
		if err != nil {
			return fmt.Errorf("%s %d: %w", kind, i, err)
		}
		*into = append(*into, element)
	}
	return nil
}

// unmarshal also takes an integer that is written as 3.0 or 3e0, as glTF allows.
func unmarshal[T any](text []byte, into *T) error {
	err := json.Unmarshal(text, into)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		var tree any
		if json.Unmarshal(text, &tree) == nil {
			text, _ = json.Marshal(tree) // it has just been decoded
			err = json.Unmarshal(text, into)
		}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be this %.40s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return err
}

// checkLengths looks at a node again, since the schema's arrays pad a short list and cut a long one.
func checkLengths(text []byte) error {
	var node struct {
		Matrix, Translation, Rotation, Scale []*float64
		Children                             []*float64
	}
	if err := unmarshal(text, &node); err != nil {
		return err
	}
	for _, list := range []struct {
		name    string
		numbers []*float64
		want    int
	}{
		{"matrix", node.Matrix, 16}, {"translation", node.Translation, 3}, {"rotation", node.Rotation, 4}, {"scale", node.Scale, 3},
		{"children", node.Children, len(node.Children)},
	} {
		if list.numbers != nil && len(list.numbers) != list.want {
			return fmt.Errorf("its %s has %d numbers, and needs %d", list.name, len(list.numbers), list.want)
		}
		if slices.Contains(list.numbers, nil) { // which is how JavaScript writes NaN
			return fmt.Errorf("there is a null in its %s", list.name)
		}
	}
	return nil
}

// checkTypes looks at an accessor again, since the schema takes an unknown or missing type for floats.
func checkTypes(text []byte) error {
	var accessor struct {
		ComponentType int
		Min, Max      []*float64
	}
	if err := unmarshal(text, &accessor); err != nil {
		return err
	}
	if !slices.Contains([]int{5120, 5121, 5122, 5123, 5125, 5126}, accessor.ComponentType) {
		return fmt.Errorf("%d is not a componentType", accessor.ComponentType)
	}
	if slices.Contains(accessor.Min, nil) || slices.Contains(accessor.Max, nil) {
		return errors.New("there is a null in its min or max")
	}
	return nil
}

package keyfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Patched returns a copy with another value at a path such as red.spawn.0.count. A step is a key, an
// item's name, or its place from 0. The last may be a key that is not there yet.
func (e Entry) Patched(path, value string) (Entry, error) {
	if path == "" {
		return Entry{Line: e.Line, Key: e.Key, Value: value}, nil
	}
	step, rest, _ := strings.Cut(path, ".")
	var names []string
	for i, item := range e.Items {
		name := item.Key
		if at := slices.IndexFunc(item.Items, func(part Entry) bool { return part.Key == "name" }); name == "" && at >= 0 {
			name = item.Items[at].Value
		} else if name == "" {
			name = strconv.Itoa(i)
		}
		names = append(names, name)
	}
	at := slices.Index(names, step)
	if place, err := strconv.Atoi(step); at < 0 && err == nil && !e.IsMapping() && place < len(names) {
		at = place
	}
	e.Items = slices.Clone(e.Items)
	switch {
	case at < 0 && rest == "" && e.IsMapping():
		at, e.Items = len(e.Items), append(e.Items, Entry{Line: e.Line, Key: step})
	case at < 0:
		return e, fmt.Errorf("there is no %q among %q", step, names)
	}
	var err error
	if e.Items[at], err = e.Items[at].Patched(rest, value); e.Err == nil { // a plain list, whose value is its items
		var values []string
		for _, item := range e.Items {
			values = append(values, item.Value)
		}
		e.Value = strings.Join(values, ",")
	}
	return e, err
}

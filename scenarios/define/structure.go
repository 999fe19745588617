package define

import (
	"errors"
	"strings"

	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/internal/value"
)

// A Key is a part of a value with structure. It holds anything but an [InputFile] or [OutputFile].
type Key struct {
	Name     string
	Value    Value
	Required bool
}

func parts(f keyfile.File, keys []Key) (list []keyfile.Part) {
	for _, key := range keys {
		part := keyfile.Allow
		if key.Required {
			part = keyfile.Need
		}
		list = append(list, part(key.Name, func(e keyfile.Entry) error { return value.Of(key.Value).Take(f, e) }))
	}
	return list
}

func formatKeys(keys []Key) string {
	var items []string
	for _, key := range keys {
		if v := value.Of(key.Value); v.Get() != "" {
			items = append(items, key.Name+": "+v.YAML())
		}
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// formatItem binds the keys before it fills in the item, as binding may set defaults.
func formatItem[T any](item T, keys func(*T) []Key) string {
	var bound T
	list := keys(&bound)
	bound = item
	return formatKeys(list)
}

func formatNamed[T any](items []T, name func(*T) *string, format func(T) string) string {
	var entries []string
	for _, item := range items {
		entries = append(entries, value.Quote(*name(&item))+": "+format(item))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// Mapping is written {cell: 4}, or cell=4. It is not set while none of its keys is.
func Mapping(keys ...Key) Value {
	v := &value.Value{Argument: "KEY=VALUE,...", Quoted: true}
	v.Get = func() string { return strings.TrimPrefix(formatKeys(keys), "{}") }
	v.Read = func(f keyfile.File, e keyfile.Entry) error {
		if e.Err == nil && len(e.Items) == 0 {
			return v.Put(e.Value)
		} else if !e.IsMapping() {
			return errors.New("expected keys with values, in braces")
		}
		return f.ReadItem(e, parts(f, keys))
	}
	v.Put = func(text string) error {
		if text = strings.TrimSpace(text); !strings.HasPrefix(text, "{") {
			text = "{" + strings.ReplaceAll(text, "=", ": ") + "}"
		}
		f, err := keyfile.Read("", strings.NewReader(text))
		if err != nil {
			return errors.New("expected KEY=VALUE, with commas between several")
		}
		return keyfile.Unplaced(f.ReadItem(keyfile.Entry{Items: f.Entries}, parts(f, keys)))
	}
	return v
}

// List is a list of mappings, which only a scenario file can set. For each item, keys may set defaults.
func List[T any](into *[]T, keys func(item *T) []Key) Value {
	if into == nil || keys == nil {
		return value.Broken()
	}
	return &value.Value{
		Kind: value.List,
		Get: func() string {
			var items []string
			for _, item := range *into {
				items = append(items, formatItem(item, keys))
			}
			return strings.TrimPrefix("["+strings.Join(items, ", ")+"]", "[]")
		},
		Read: func(f keyfile.File, e keyfile.Entry) (err error) {
			*into, err = keyfile.ReadList(f, e, func(item *T) []keyfile.Part { return parts(f, keys(item)) })
			return err
		},
	}
}

// Dictionary is a [List] whose items are written under their names, as in `tank: {speed: 4}`.
func Dictionary[T any](into *[]T, name func(item *T) *string, keys func(item *T) []Key) Value {
	if into == nil || name == nil || keys == nil {
		return value.Broken()
	}
	return &value.Value{
		Kind: value.List,
		Get: func() string {
			return strings.TrimPrefix(formatNamed(*into, name, func(item T) string { return formatItem(item, keys) }), "{}")
		},
		Read: func(f keyfile.File, e keyfile.Entry) (err error) {
			if len(e.Items) == 0 || !e.IsMapping() {
				return errors.New("expected a name for each item, as in `tank: {speed: 4, ...}`")
			}
			*into = make([]T, len(e.Items))
			for i, entry := range e.Items {
				if again := keyfile.Repeated(entry, e.Items[:i]); again != nil {
					return f.Fault(entry, again)
				}
				list := keys(&(*into)[i])
				*name(&(*into)[i]) = entry.Key
				err = errors.Join(err, f.ReadItem(entry, parts(f, list)))
			}
			return err
		},
	}
}

// Table is a [Dictionary] whose items are single values, as in `{knight: 15, archer: 5}`.
func Table[T any](into *[]T, name func(item *T) *string, valueOf func(item *T) Value) Value {
	if into == nil || name == nil || valueOf == nil {
		return value.Broken()
	}
	return &value.Value{
		Kind: value.List,
		Get: func() string { // with its braces even if it is empty, so that --set can add to it
			return formatNamed(*into, name, func(item T) string { return value.Of(valueOf(&item)).YAML() })
		},
		Read: func(f keyfile.File, e keyfile.Entry) error {
			if !e.IsMapping() {
				return errors.New("expected names with values, in braces")
			}
			*into = make([]T, len(e.Items))
			keys := make([]Key, len(e.Items))
			for i, entry := range e.Items {
				*name(&(*into)[i]) = entry.Key
				keys[i] = Key{Name: entry.Key, Value: valueOf(&(*into)[i])}
			}
			return f.ReadItem(e, parts(f, keys))
		},
	}
}

package keyfile

import (
	"errors"
	"fmt"
	"slices"
)

// A Part is a key within an item, and what to do with its entry.
type Part struct {
	key      string
	required bool
	take     func(Entry) error
}

// Need is a part that every item has.
func Need(key string, take func(Entry) error) Part { return Part{key: key, required: true, take: take} }

// Allow is a part that an item may lack.
func Allow(key string, take func(Entry) error) Part { return Part{key: key, take: take} }

// Text takes a plain value.
func Text(set func(string) error) func(Entry) error {
	return func(e Entry) error {
		if e.Err != nil {
			return e.Err
		}
		return set(e.Value)
	}
}

// Into takes a plain value as it is.
func Into(field *string) func(Entry) error {
	return Text(func(text string) error { *field = text; return nil })
}

// CheckList refuses anything but a list of mappings.
func (f File) CheckList(list Entry) error {
	if len(list.Items) == 0 && list.Err != nil || slices.ContainsFunc(list.Items, func(item Entry) bool { return item.Key != "" }) || list.Value != "" {
		return f.Fault(list, errors.New("expected a list, each item of which has keys and values"))
	}
	return nil
}

// ReadList reads each item into a new T.
func ReadList[T any](f File, list Entry, partsOf func(*T) []Part) ([]T, error) {
	if err := f.CheckList(list); err != nil {
		return nil, err
	}
	items := make([]T, len(list.Items))
	var errs []error
	for i, item := range list.Items {
		item.Key = list.Key
		errs = append(errs, f.ReadItem(item, partsOf(&items[i])))
	}
	return items, errors.Join(errs...)
}

// ReadItem hands each entry of a mapping to its part.
func (f File) ReadItem(item Entry, parts []Part) error {
	var keys []string
	for _, p := range parts {
		keys = append(keys, p.key)
	}
	for i, e := range item.Items {
		at := slices.IndexFunc(parts, func(p Part) bool { return p.key == e.Key })
		err := Repeated(e, item.Items[:i])
		if at < 0 {
			err = UnknownKey(e.Key, keys)
		} else if err == nil {
			err = parts[at].take(e)
		}
		if err != nil {
			return f.Fault(e, err)
		}
	}
	for _, p := range parts {
		if p.required && !slices.ContainsFunc(item.Items, func(e Entry) bool { return e.Key == p.key }) {
			return f.Fault(item, fmt.Errorf("this item has no %q", p.key))
		}
	}
	return nil
}

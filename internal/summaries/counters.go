package summaries

import (
	"fmt"
	"slices"
	"strings"
)

// A Count is a counter's value in the last frame.
type Count struct {
	Name  string
	Value int64
}

// Counters are in JSON an object with a key for each, in the scenario's order.
type Counters []Count

// Of reports false if there is no counter of that name.
func (c Counters) Of(name string) (value int64, found bool) {
	at := slices.IndexFunc(c, func(count Count) bool { return count.Name == name })
	if at < 0 {
		return 0, false
	}
	return c[at].Value, true
}

// MarshalJSON keeps their order.
func (c Counters) MarshalJSON() ([]byte, error) {
	return marshalObject(c, func(count Count) (string, int64) { return count.Name, count.Value })
}

// UnmarshalJSON finds none in anything but an object of whole numbers, as another program's summary may have
// keys of its own.
func (c *Counters) UnmarshalJSON(object []byte) error {
	*c, _ = unmarshalObject(object, "counters", func(name string, value int64) Count { return Count{name, value} })
	return nil
}

// DescribeCounters is a line for a run that has some.
func (s Summary) DescribeCounters() string {
	var items []string
	for _, count := range s.Counters {
		items = append(items, fmt.Sprint(count.Name, " ", count.Value))
	}
	if s.LastFrame == nil {
		return "Counters: " + strings.Join(items, ", ")
	}
	return fmt.Sprintf("Counters in the last frame, %d: %s", *s.LastFrame, strings.Join(items, ", "))
}

package checkpoint

import (
	"cmp"
	"fmt"
	"slices"
)

// A Fact is one thing that decides a run's results. Its name is how it is found in a stored record, so it must stay as it is.
type Fact struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	IsHash bool   `json:"is_hash,omitempty"` // so its value tells a person nothing
	// Parts say why it differs, if it does. They make no difference by themselves.
	Parts []Fact `json:"parts,omitempty"`
}

// Differences has a line for each.
func Differences(captured, now []Fact) (lines []string) {
	for _, fact := range now {
		lines = append(lines, differ(find(captured, fact.Name), fact)...)
	}
	for _, fact := range captured {
		if !slices.ContainsFunc(now, fact.isNamesake) {
			lines = append(lines, differ(fact, Fact{Name: fact.Name})...)
		}
	}
	return lines
}

func (f Fact) isNamesake(other Fact) bool { return f.Name == other.Name }

// find returns one without a value if there is none.
func find(facts []Fact, name string) Fact {
	missing := Fact{Name: name}
	if at := slices.IndexFunc(facts, missing.isNamesake); at >= 0 {
		return facts[at]
	}
	return missing
}

// isOff takes a setting that one release lacks for the same as its default in the next, as the workload hash does.
func (f Fact) isOff() bool { return f.Value == "" || f.Value == "0" || f.Value == "false" }

func differ(captured, now Fact) []string {
	parts := Differences(captured.Parts, now.Parts)
	switch {
	case captured.Value == now.Value || captured.isOff() && now.isOff():
		return nil
	case len(parts) > 0 && (captured.Value == "") == (now.Value == ""):
		return parts
	case !captured.IsHash && !now.IsHash:
		return []string{fmt.Sprintf("%s was %s, and is %s", now.Name, captured.shown(), now.shown())}
	case captured.Value == "":
		return []string{now.Name + " is new"}
	case now.Value == "":
		return []string{now.Name + " is gone"}
	}
	return []string{now.Name + " has changed"}
}

func (f Fact) shown() string {
	const most = 200
	if runes := []rune(f.Value); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return cmp.Or(f.Value, "not set")
}

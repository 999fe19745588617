package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A role is what a column holds.
type role int

const (
	timeRole role = iota
	idRole
	xRole
	yRole
	zRole // the only optional one

	roleCount = iota
	missing   = -1
)

func (r role) String() string { return [...]string{"frame or time", "id", "x", "y", "z"}[r] }

// usualNames has each role's names in tiers. Of two columns, the earlier tier wins, and the same
// tier is ambiguous.
var usualNames = [roleCount][][]string{
	timeRole: {
		spell("frame", "%s %sid %sno %snr %snum %snumber %sidx %sindex"),
		spell("tick step timestep", "%s %ss %sid"),
		strings.Fields("time t timestamp datetime seconds simtime gametime"),
	},
	idRole: {
		append(spell(things, "%sid"), "id"),
		spell(things, "%s"),
		strings.Fields("name label uid uuid"),
	},
	xRole: {spell("x", axisPatterns), {"easting"}},
	yRole: {spell("y", axisPatterns), {"northing"}},
	zRole: {spell("z", axisPatterns), {"elevation", "altitude"}},
}

const (
	things       = "track unit entity actor agent object obj ped pedestrian pers person player vehicle particle"
	axisPatterns = "%s pos%s %spos position%s %sposition coord%s %scoord %scoordinate loc%s location%s center%s %scenter centre%s %scentre world%s global%s local%s"
)

var unitSuffixes = strings.Fields("m cm mm km ft px s sec ms us ns")

func spell(words, patterns string) (names []string) {
	for word := range strings.FieldsSeq(words) {
		names = append(names, strings.Fields(strings.ReplaceAll(patterns, "%s", word))...)
	}
	return names
}

// recognise ignores case, punctuation and a unit, as in "Pos X [m]", "x/cm" and "time_ms".
func recognise(name string) (r role, tier int, ok bool) {
	name = strings.ToLower(norm.NFKC.String(name))
	if unit := strings.IndexAny(name, "/(["); unit > 0 {
		name = name[:unit]
	}
	words := strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if last := len(words) - 1; last > 0 && slices.Contains(unitSuffixes, words[last]) {
		words = words[:last]
	}
	name = strings.Join(words, "")
	for r, tiers := range usualNames {
		for tier, names := range tiers {
			if slices.Contains(names, name) {
				return role(r), tier, true
			}
		}
	}
	return 0, 0, false
}

// Columns say where each role is in a row.
type Columns struct {
	names []string
	at    [roleCount]int
	rival [roleCount]int // a column with as good a claim
}

func findColumns(names []string) Columns {
	c := Columns{names: slices.Clone(names)}
	var tiers [roleCount]int
	for r := range c.at {
		c.at[r], c.rival[r] = missing, missing
	}
	for i, name := range names {
		switch r, tier, ok := recognise(name); {
		case !ok:
		case c.at[r] == missing || tier < tiers[r]:
			c.at[r], c.rival[r], tiers[r] = i, missing, tier
		case tier == tiers[r]:
			c.rival[r] = i
		}
	}
	return c
}

// ParseColumns reads a list such as "frame,id,x,_,y", which names the columns by position.
func ParseColumns(list string) (*Columns, error) {
	names := strings.Split(list, ",")
	var seen [roleCount]bool
	for i := range names {
		if names[i] = strings.TrimSpace(names[i]); names[i] == "_" {
			continue
		}
		r, _, ok := recognise(names[i])
		if !ok {
			return nil, fmt.Errorf("%q is not a column name: use frame, id, x, y and z, or _ to skip one", names[i])
		}
		if seen[r] {
			return nil, fmt.Errorf("%q names the %v column twice", list, r)
		}
		seen[r] = true
	}
	c := findColumns(names)
	if lacking := c.lacking(); len(lacking) > 0 {
		return nil, fmt.Errorf("%q has no %s column", list, lacking[0])
	}
	return &c, nil
}

// lacking lists the needed roles that have no column.
func (c *Columns) lacking() (roles []role) {
	for r := range zRole {
		if c.at[r] == missing {
			roles = append(roles, r)
		}
	}
	return roles
}

func (c *Columns) ambiguity() error {
	for r, rival := range c.rival {
		if rival != missing {
			return fmt.Errorf("both %q (column %d) and %q (column %d) could be the %v: choose with --columns, with _ for each column to skip",
				c.names[c.at[r]], c.at[r]+1, c.names[rival], rival+1, role(r))
		}
	}
	return nil
}

// needed is how many cells a row must have.
func (c *Columns) needed() int { return slices.Max(c.at[:]) + 1 }

// String lists the names of the columns in use: time, id, x, y and perhaps z.
func (c *Columns) String() string {
	var used []string
	for _, at := range c.at {
		if at != missing {
			used = append(used, fmt.Sprintf("%q", c.names[at]))
		}
	}
	return strings.Join(used, ", ")
}

package cases

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/regress/limit"
	"github.com/throng/throng/internal/regress/metric"
)

// The flags that mean something to a suite itself.
const (
	ScenarioKey = "scenario"
	UploadFlag  = "upload"
	DeviceFlag  = "device"
	SeedFlag    = "seed"
	BattlesFlag = "battles"
	AutoUpload  = "auto"
)

// A Flag is one of `throng run`, without its dashes.
type Flag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Axis  bool   `json:"axis,omitempty"` // the suite gives it as a list, so it is in the case's name
}

// A Case is one point of a matrix.
type Case struct {
	Name  string `json:"name"`
	Block string `json:"block"` // the name of its matrix
	Flags []Flag `json:"flags"` // the scenario comes first
	metric.Choice
	Limits []limit.Limit `json:"limits,omitempty"`
	Seeds  *Seeds        `json:"seeds,omitempty"` // nil unless it is a batch of battles, or a shard's part of one
}

// Value is empty for a flag that the case does not set.
func (c Case) Value(flag string) string {
	if at := slices.IndexFunc(c.Flags, func(f Flag) bool { return f.Name == flag }); at >= 0 {
		return c.Flags[at].Value
	}
	return ""
}

// Without is the name with some axes left out, which cases that differ only in those share.
func (c Case) Without(axes ...string) string {
	name := c.Block
	for _, f := range c.Flags {
		if f.Axis && !slices.Contains(axes, f.Name) {
			name += "/" + f.Name + "=" + f.Value
		}
	}
	return name
}

var unsafeInPath = regexp.MustCompile(`[^A-Za-z0-9=%._-]+`)

// Folder is a name that is safe on any file system, and that no other case has.
func (c Case) Folder() string {
	const most = 100
	plain := strings.TrimLeft(unsafeInPath.ReplaceAllString(c.Name, "_"), ".-")
	return fmt.Sprintf("%.*s-%.4x", most, plain, sha256.Sum256([]byte(c.Name)))
}

// A Shard is one of some equal parts of a suite.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Whole is the suite in one part.
var Whole = Shard{0, 1}

// ParseShard reads I/N. The empty text is the whole.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Whole, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, bad := strconv.Atoi(first)
	count, worse := strconv.Atoi(second)
	if s := (Shard{index, count}); bad == nil && worse == nil && s.Valid() {
		return s, nil
	}
	return Shard{}, fmt.Errorf("%q is not a shard: give I/N with I from 0 to N-1, such as 0/4, and N at most %d", text, MaxCases)
}

// Valid reports whether the index is one of the count.
func (s Shard) Valid() bool { return 0 <= s.Index && s.Index < s.Count && s.Count <= MaxCases }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Of deals the cases out in turn. Those that differ only in their upload stay together, to be
// compared on one device, unless that would leave a shard idle.
func (s Shard) Of(all []Case) (own []Case) {
	turns := map[string]int{}
	for _, c := range all {
		if _, seen := turns[c.company()]; !seen {
			turns[c.company()] = len(turns)
		}
	}
	for turn, c := range all {
		if len(turns) >= s.Count {
			turn = turns[c.company()]
		}
		if turn%s.Count == s.Index {
			own = append(own, c)
		}
	}
	return own
}

// company is the same for the cases that should share a shard.
func (c Case) company() string {
	if c.Seeds != nil {
		return c.Name
	}
	return c.Without(UploadFlag)
}

// A Piece is a folder that holds a shard's results.
type Piece struct {
	Path       string
	Shard      Shard
	Plan       string // a hash of what all shards have in common
	Unfinished error
}

// Gather returns the place of the first finished piece of each shard, and adds a note for each that it drops.
func Gather(pieces []Piece, notes []string) (chosen []int, _ []string, err error) {
	if len(pieces) == 0 {
		return nil, nil, errors.New(strings.Join(append([]string{"there are no shards to merge"}, notes...), "\n"))
	}
	first := pieces[0]
	chosen = slices.Repeat([]int{-1}, first.Shard.Count)
	for i, p := range pieces {
		switch {
		case p.Shard.Count != first.Shard.Count:
			return nil, nil, fmt.Errorf("the shards do not match: %s is %v, but %s is %v", first.Path, first.Shard, p.Path, p.Shard)
		case p.Plan != first.Plan:
			return nil, nil, fmt.Errorf("the shards do not match: %s and %s come from different suites, flags or builds", first.Path, p.Path)
		case p.Unfinished != nil:
			notes = append(notes, fmt.Sprintf("Dropped %s: %v.", p.Path, p.Unfinished))
		case chosen[p.Shard.Index] >= 0:
			notes = append(notes, fmt.Sprintf("Dropped %s: it repeats shard %v of %s.", p.Path, p.Shard, pieces[chosen[p.Shard.Index]].Path))
		default:
			chosen[p.Shard.Index] = i
		}
	}
	var missing []string
	for index, at := range chosen {
		if at < 0 {
			missing = append(missing, Shard{index, len(chosen)}.String())
		}
	}
	if len(missing) > 0 {
		return nil, nil, fmt.Errorf("these shards are missing: %s", strings.Join(append([]string{strings.Join(missing, ", ")}, notes...), "\n"))
	}
	return chosen, notes, nil
}

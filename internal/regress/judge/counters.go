package judge

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/runs"
)

// Distinct leaves out the runs that only repeat another, with the same workload and the same end. So a seed counts once.
func Distinct(all []*runs.Run) (distinct []*runs.Run) {
	seen := map[string]bool{}
	for _, run := range all {
		identity := run.Path
		if s := run.Summary; s != nil && s.Complete && s.Workload != "" {
			identity = fmt.Sprint(s.Workload, s.Checksum, endingOf(run))
		}
		if !seen[identity] {
			seen[identity], distinct = true, append(distinct, run)
		}
	}
	return distinct
}

func endingOf(run *runs.Run) string {
	frame, _ := run.LastFrame()
	return fmt.Sprint(run.Counters(), frame)
}

// CounterTable has rows for each group's counters and its last frame, over its [Distinct] runs. It is nil if there are none.
func CounterTable(groups []runs.Group) (rows [][]string) {
	for _, g := range groups {
		var names []string
		var frames []int64
		values := map[string][]int64{}
		for _, run := range Distinct(g.Runs) {
			for _, count := range run.Counters() {
				if values[count.Name] == nil {
					names = append(names, count.Name)
				}
				values[count.Name] = append(values[count.Name], count.Value)
			}
			if frame, found := run.LastFrame(); found {
				frames = append(frames, int64(frame))
			}
		}
		for _, name := range names {
			rows = append(rows, spreadRow(g.Name, name, values[name]))
		}
		if names != nil && frames != nil {
			rows = append(rows, spreadRow(g.Name, "last frame", frames))
		}
	}
	if rows == nil {
		return nil
	}
	return slices.Insert(rows, 0, []string{"case", "at the end", "median", "least", "most", "seeds"})
}

// spreadRow keeps every digit, which a float would not.
func spreadRow(group, name string, values []int64) []string {
	slices.Sort(values)
	last := len(values) - 1
	median := new(big.Rat).Add(big.NewRat(values[last/2], 2), big.NewRat(values[(last+1)/2], 2))
	return []string{
		group, name, strings.TrimSuffix(median.FloatString(1), ".0"),
		strconv.FormatInt(values[0], 10), strconv.FormatInt(values[last], 10), strconv.Itoa(len(values)),
	}
}

// changesCounters reports whether a case ends with other counters along an axis. That axis is then a rule of a
// simulation, and its fastest value wins nothing, unless the user has named a metric.
func changesCounters(axis string, g runs.Group, all []runs.Group) bool {
	hasCounters := slices.ContainsFunc(g.Runs, func(run *runs.Run) bool { return len(run.Counters()) > 0 })
	if !hasCounters || axis == cases.UploadFlag || !g.Defaults {
		return false
	}
	own, name := endingsOf(g), g.Without(axis)
	return slices.ContainsFunc(all, func(other runs.Group) bool {
		return len(other.Runs) > 0 && other.Without(axis) == name && !slices.Equal(own, endingsOf(other))
	})
}

func endingsOf(g runs.Group) (endings []string) {
	for _, run := range g.Runs {
		endings = append(endings, endingOf(run))
	}
	slices.Sort(endings)
	return slices.Compact(endings)
}

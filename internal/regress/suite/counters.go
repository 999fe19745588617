package suite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/regress/runs"
)

// counterColumns are the last of summary.csv, by their counters' names. A sweep without counters has none.
type counterColumns []string

func counterColumnsOf(set *runs.Set) (names counterColumns) {
	for _, g := range set.Groups {
		for _, run := range g.Runs {
			for _, count := range run.Counters() {
				if !slices.Contains(names, count.Name) {
					names = append(names, count.Name)
				}
			}
		}
	}
	return names
}

// appendHeader adds _ to a heading that is taken, as by a scenario's flag. Spreadsheets and SQL ignore case.
func (c counterColumns) appendHeader(header []string) []string {
	add := func(heading string) {
		for slices.ContainsFunc(header, func(other string) bool { return strings.EqualFold(other, heading) }) {
			heading += "_"
		}
		header = append(header, heading)
	}
	for _, name := range c {
		add(name + "_last")
	}
	if len(c) > 0 {
		add("last_frame")
	}
	return header
}

func (c counterColumns) cells(run *runs.Run) []string {
	if len(c) == 0 {
		return nil
	}
	row := make([]string, len(c)+1)
	for i, name := range c {
		if value, found := run.Counters().Of(name); found {
			row[i] = strconv.FormatInt(value, 10)
		}
	}
	if frame, found := run.LastFrame(); found {
		row[len(c)] = strconv.Itoa(frame)
	}
	return row
}

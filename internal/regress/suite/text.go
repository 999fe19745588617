package suite

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/benchmarks"
	"github.com/throng/throng/internal/cells"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/check"
	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/runs"
)

// produce shows the runs that the work has made, unless it fails. Their limits are judged last, so
// that a broken one costs no output.
func (o Outputs) produce(guard *output.Guard, work func() (set *runs.Set, notes []string, err error)) error {
	var lines []benchmarks.Run
	jobs := []output.Job{
		{Flag: "benchfmt", Path: o.Benchfmt, Write: func(w io.Writer) error { return benchmarks.Write(w, lines) }},
		{Flag: "action-json", Path: o.ActionJSON, Write: func(w io.Writer) error { return benchmarks.WriteAction(w, lines) }},
	}
	var made *runs.Set
	text := output.TextGoesTo(o.Stdout, o.Stderr, jobs)
	err := guard.Produce(jobs, func() (bool, error) {
		set, notes, err := work()
		if err != nil {
			return false, err
		}
		for _, g := range set.Groups {
			for _, run := range g.Runs {
				lines = append(lines, run.Benchmark(g.Name, g.Metrics))
			}
		}
		made = set
		_, err = io.WriteString(text, describe(set, notes))
		return true, err
	})
	if err != nil {
		return err
	}
	return check.Set(text, made)
}

func describe(set *runs.Set, notes []string) string {
	var text strings.Builder
	cells.WriteAligned(&text, judge.Spread(set.Groups))
	notes = slices.Concat(writeContests(&text, judge.Contests(set.Groups)), notes)
	if rates := judge.WinRates(set.Groups); len(rates) > 0 {
		text.WriteString("\nWho wins the battle:\n")
		cells.WriteAligned(&text, judge.WinTable(rates))
	}
	if table := judge.CounterTable(judge.PoolSeeds(set.Groups)); table != nil {
		text.WriteString("\nHow the runs ended:\n")
		cells.WriteAligned(&text, table)
	}
	notes = append(notes, judge.WinNotes(set.Groups)...)
	count := 0
	for _, g := range judge.PoolSeeds(set.Groups) {
		if count += len(g.Runs); g.Unsupported != "" {
			notes = append(notes, fmt.Sprintf("%s did not run: %s.", g.Name, g.Unsupported))
		}
		if brief := len(g.Runs) - len(slices.DeleteFunc(slices.Clone(g.Runs), (*runs.Run).EndedInWarmup)); brief > 0 {
			notes = append(notes, fmt.Sprintf("In %s, %d run(s) ended in the warm-up, and so have no times.", g.Name, brief))
		}
		for _, m := range g.Metrics {
			if _, err := g.Values(m); runs.IsUnmeasured(err) {
				notes = append(notes, fmt.Sprintf("Skipped %s in %s, which does not measure it in every run.", m.Column, g.Name))
			}
		}
	}
	text.WriteByte('\n')
	for _, note := range slices.Concat(notes, set.Devices(), []string{"Runs in " + set.Path + ": " + strconv.Itoa(count) + "."}) {
		text.WriteString(cells.Printable(note) + "\n")
	}
	return text.String()
}

// writeContests returns the answers. Where uploads compete, the other axes are mostly the load, and get no table.
func writeContests(text *strings.Builder, all []judge.Series) (answers []string) {
	var advice []string
	for _, series := range all {
		switch {
		case series.Axis() == cases.UploadFlag:
			text.WriteString("\nWhich upload strategy wins:\n")
			cells.WriteAligned(text, series.Table())
		case all[0].Axis() != cases.UploadFlag:
			fmt.Fprintf(text, "\nWhich %s wins:\n", cells.Printable(series.Axis()))
			cells.WriteAligned(text, series.Table())
		}
		answer := series.Answer()
		answers, advice = append(answers, answer[0]), append(advice, answer[1:]...)
	}
	return append(answers, slices.Compact(advice)...)
}

package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/benchmarks"
	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/profiling/internal/judge"
	"github.com/throng/throng/profiling/internal/runs"
)

// Outputs say where a verdict goes. All may be left out.
type Outputs struct {
	Stdout io.Writer // gets the table, or else the file whose path is "-"
	Stderr io.Writer // gets the table in that case

	Markdown, JUnit, JSON string
	Benchfmt              string // both sides, for `benchstat -col side`
	ActionJSON            string // the candidate, for github-action-benchmark

	Inconclusive string // pass or fail, to have that verdict count as one of them
}

const countsAsPass, countsAsFail = "pass", "fail"

// produce writes what the work finds. If the work fails, the files say so.
func (o Outputs) produce(guard *output.Guard, folder string, work func() (*judge.Result, error)) error {
	if !slices.Contains([]string{"", countsAsPass, countsAsFail}, o.Inconclusive) {
		return fmt.Errorf("--inconclusive: %q is neither pass nor fail", o.Inconclusive)
	}
	var r *judge.Result
	writeJSON := func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	}
	jobs := []output.Job{
		{Flag: "markdown", Path: o.Markdown, Write: func(w io.Writer) error { return writeMarkdown(w, r) }},
		{Flag: "junit", Path: o.JUnit, Write: func(w io.Writer) error { return writeJUnit(w, r) }},
		{Flag: "json", Path: o.JSON, Write: writeJSON},
		{Flag: "benchfmt", Path: o.Benchfmt, Write: func(w io.Writer) error { return benchmarks.Write(w, lines(r, baseline, candidate)) }},
		{Flag: "action-json", Path: o.ActionJSON, Write: func(w io.Writer) error { return benchmarks.WriteAction(w, lines(r, candidate)) }},
	}
	err := guard.Produce(jobs, func() (_ bool, err error) {
		if err := keep(folder, func(io.Writer) error { return nil }); err != nil {
			return false, err
		}
		if r, err = work(); err != nil {
			r.Verdict, r.Cases, r.Notes = judge.Broken, nil, []string{err.Error()}
		}
		r.Inconclusive = cmp.Or(o.Inconclusive, r.Inconclusive)
		if r.Conclude(); err == nil {
			err = writeText(output.TextGoesTo(o.Stdout, o.Stderr, jobs), r)
		}
		return true, errors.Join(err, keep(folder, writeJSON))
	})
	switch {
	case err != nil:
		return err
	case r.Verdict.Fails(), r.Verdict == judge.Inconclusive && r.Inconclusive == countsAsFail:
		return fmt.Errorf("%w: %s", ErrFailed, tally(r))
	case r.Verdict == judge.Inconclusive && r.Inconclusive != countsAsPass:
		return fmt.Errorf("%w: %s", ErrInconclusive, tally(r))
	}
	return nil
}

// keep writes a folder's result. It is empty while the gate runs.
func keep(folder string, write func(io.Writer) error) error {
	var text bytes.Buffer
	if err := write(&text); err != nil || folder == "" {
		return err
	}
	return output.WriteFile(filepath.Join(folder, runs.GateFile), text.Bytes())
}

// lines has one for each timed run of some sides.
func lines(r *judge.Result, sides ...int) (all []benchmarks.Run) {
	for _, side := range sides {
		for _, c := range r.Cases {
			if len(c.Samples) == 0 {
				continue
			}
			count := len(c.Samples[0].Values[side])
			for run := range count {
				line := benchmarks.Run{Name: c.Name, Side: runs.Sides[side], Device: c.Devices[side].Name, Driver: c.Devices[side].Driver, Frames: c.Frames[side]}
				for _, s := range c.Samples {
					if len(s.Values[side]) == count {
						line.Values = append(line.Values, runs.BenchmarkValue(s.Metric, s.Values[side][run]))
					}
				}
				all = append(all, line)
			}
		}
	}
	return all
}

// claim lets a gate replace an earlier gate's runs, and nothing else.
func claim(guard *output.Guard, folder string) error {
	if folder == "" {
		return nil
	}
	if err := guard.Claim("out", folder, runs.GateNames...); err != nil || Holds(folder) {
		return err
	}
	for _, side := range runs.Sides {
		if _, err := os.Lstat(filepath.Join(folder, side)); err == nil {
			return fmt.Errorf("--out: %s is not from a gate, and would be overwritten", filepath.Join(folder, side))
		}
	}
	return runs.CheckUnused(folder, runs.ManifestFile)
}

// layOut gives each side the form of a sweep, which reports and comparisons read.
func (g *gate) layOut() error {
	if g.Out == "" {
		return nil
	}
	for _, side := range runs.Sides {
		folder := filepath.Join(g.Out, side)
		manifest := runs.Manifest{Suite: g.Suite, Plan: g.result.Plan, Shard: g.result.Shard, Cases: g.all}
		if err := errors.Join(os.RemoveAll(filepath.Join(folder, runs.RunsFolder)), manifest.Write(folder)); err != nil {
			return err
		}
	}
	return nil
}

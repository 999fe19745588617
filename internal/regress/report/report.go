package report

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/runs"
)

// Options say where the page goes and how to read the runs.
type Options struct {
	Out     string    // a path, or "-"
	Stdout  io.Writer // gets the page for "-"
	Decimal string    // point or comma, for a CSV that leaves it open
	Where   []string  // as in "ProcessID=40": the rows that count
	Skip    int       // frames at the start of each run that do not count
	Metrics []string  // to compare by; a table with no frame time is drawn by the first that it has
}

//go:embed page.html
var pageSource string

// Write reports on frame CSVs, folders of them, and the folders of sweeps and gates. Two paths are also
// compared, as old and new.
func Write(paths []string, options Options) error {
	if options.Out == "" {
		return errNoOut
	}
	p, err := load(paths, options)
	if err != nil {
		return err
	}
	return p.write(p.sections(), options)
}

var errNoOut = errors.New("the page needs a file: add -o FILE")

func (p *page) write(sections []section, options Options) (err error) {
	if p.err != nil {
		return p.err
	}
	layout, err := template.New("page").Funcs(template.FuncMap{"spans": spans}).Parse(pageSource)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := layout.Execute(&text, sections); err != nil {
		return err
	}
	guard := output.Guard{Stdout: options.Stdout}
	defer func() { err = errors.Join(err, guard.Close()) }()
	if err := guard.Protect(p.inputs...); err != nil {
		return err
	}
	job := output.Job{Flag: "output", Path: options.Out, Write: func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	}}
	return guard.Produce([]output.Job{job}, func() (bool, error) { return true, nil })
}

// A section is all text but for its charts, and the template escapes it.
type section struct {
	Title   string
	Verdict *banner // may be nil
	Text    []string
	Causes  [][]string // each a heading, and then sentences and perhaps a command
	Notes   []string   // after the causes
	Charts  []figure
	Table   [][]string
	Method  []string // folded
}

// A banner is a sentence that stands out. Its tone is a class in the page's style.
type banner struct{ Text, Tone string }

// A list is a table that can be folded, and whose last column is prose.
type list struct {
	Title string
	Open  bool
	Rows  [][]string
}

type page struct {
	sets         []*runs.Set
	subjects     []subject
	verdict      *judge.Result // of two sets: a gate's own, if they are its sides
	incomparable error         // why two sets have none
	metrics      []metric.Metric
	inputs       []string
	err          error // the first in drawing
}

func load(paths []string, options Options) (*page, error) {
	reading, err := runs.NewReading(options.Decimal, options.Where, options.Skip, options.Metrics)
	if err != nil {
		return nil, err
	}
	reading.Batches = true
	p := &page{metrics: reading.Metrics}
	for _, path := range paths {
		folders, result := []string{path}, filepath.Join(path, runs.GateFile)
		if info, err := os.Stat(result); err == nil {
			folders, p.inputs = []string{filepath.Join(path, runs.Sides[0]), filepath.Join(path, runs.Sides[1])}, append(p.inputs, result)
			if len(paths) == 1 && info.Size() > 0 {
				if p.verdict, err = judge.ReadResult(result); err != nil {
					return nil, err
				}
			}
		}
		for _, folder := range folders {
			set, err := runs.Load(context.Background(), folder, reading)
			if err != nil {
				return nil, err
			}
			if err := checkOneBatch(set); err != nil {
				return nil, err
			}
			p.sets, p.inputs = append(p.sets, set), append(p.inputs, set.Files()...)
		}
	}
	p.findSubjects()
	if len(p.subjects) == 0 && p.verdict == nil && !p.hasBatches() && len(p.ensembles()) == 0 {
		return nil, fmt.Errorf("there are no runs in %q", paths)
	}
	if len(p.sets) == 2 && p.verdict == nil {
		p.verdict, p.incomparable = p.compare()
	}
	return p, nil
}

func (p *page) hasBatches() bool { return slices.ContainsFunc(p.sets, (*runs.Set).HasBatches) }

func (p *page) sections() []section {
	all := []section{p.comparison()}
	overTime := []section{p.timelines(), p.deviceTime(), p.memory(), p.stacks()}
	if len(p.sets) == 2 { // they show what changed
		all, overTime = append(all, overTime...), nil
	}
	if counters := p.counters(); counters.Table != nil { // they are what the runs were made for
		all = append(all, counters)
	} else {
		overTime = append(overTime, counters)
	}
	for _, set := range p.sets {
		all = append(all, p.winRates(set))
		if set.Manifest != nil {
			for _, series := range judge.Contests(set.Groups) {
				all = append(all, p.winners(set, series))
			}
		}
	}
	all = append(all, p.scaling())
	if len(p.subjects) > 0 {
		all = slices.Concat(all, []section{p.overview()}, overTime, []section{p.phases(), p.distributions()})
	}
	return slices.DeleteFunc(all, func(s section) bool { return s.Title == "" })
}

func (p *page) overview() section {
	s := section{Title: "Runs", Table: [][]string{{p.mainColumn() + " of", "runs", "frames", "mean", "p50", "p95", "p99", "max"}}}
	for _, set := range p.sets {
		s.Text = append(s.Text, slices.DeleteFunc(set.Devices(), func(text string) bool { return slices.Contains(s.Text, text) })...)
	}
	for _, subject := range p.subjects {
		row := []string{subject.label, strconv.Itoa(len(subject.Runs)), strconv.Itoa(len(subject.frames))}
		for _, statistic := range runs.Statistics {
			row = append(row, metric.Format(subject.figure(statistic)))
		}
		s.Table = append(s.Table, row)
		for _, run := range subject.Runs {
			if err := run.Incomplete(); err != nil {
				s.Text = append(s.Text, "Warning: "+err.Error()+".")
			}
		}
		if every := subject.Runs[0].SampledEvery; every > 0 {
			s.Text = append(s.Text, fmt.Sprintf("The frames of %s are samples, one every %.0f ms.", subject.label, every))
		}
	}
	return s
}

// mainColumn names what the subjects' frames hold.
func (p *page) mainColumn() string {
	var names []string
	for _, s := range p.subjects {
		placeIn(&names, s.Runs[0].Main)
	}
	return strings.Join(names, " or ")
}

package runs

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/profiling/internal/metric"
	"github.com/throng/throng/profiling/internal/rank"
)

// A tool is another program that writes frame times.
type tool struct {
	marks  []string       // columns by which its header is known
	times  []string       // its names for the frame time, the best first
	scopes *regexp.Regexp // its columns that time a part of the frame, in milliseconds
	counts *regexp.Regexp // its columns that may explain a time
}

var (
	// Version 1 and the later ones of 2 have MsBetweenPresents. Its first, and --v2_metrics, have FrameTime.
	presentMon = &tool{
		marks: []string{processColumn}, times: []string{"MsBetweenPresents", "FrameTime"},
		scopes: regexp.MustCompile(`(?i)^((ms)?(CPUBusy|GPUBusy|VideoBusy)|msGPUActive|msInPresentAPI)$`),
	}
	mangoHud = &tool{marks: []string{"fps"}, times: []string{"frametime"}, counts: regexp.MustCompile(`_(load|clock|mhz)$`)}
	unreal   = &tool{
		times:  []string{"FrameTime"},
		scopes: regexp.MustCompile(`^((Game|Render|RHI)ThreadTime|GPUTime|(GPU|Exclusive)/.*)$`), counts: regexp.MustCompile(`^(RHI|DrawCall|ActorCount|Ticks)/`),
	}
	// plainTable has no frame time, and is known by a column that a metric names.
	plainTable = new(tool)
)

const processColumn, applicationColumn, swapChainColumn = "ProcessID", "Application", "SwapChainAddress"

// recognise returns the main column of a header, or -1. The tool is nil for a frame CSV.
func recognise(names []string) (*tool, int) {
	if at := findName(names, metric.FrameColumn); at >= 0 {
		return nil, at
	}
	for _, t := range []*tool{presentMon, mangoHud, unreal} {
		for _, time := range t.times {
			if at := findName(names, time); at >= 0 && !slices.ContainsFunc(t.marks, func(mark string) bool { return findName(names, mark) < 0 }) {
				return t, at
			}
		}
	}
	return nil, -1
}

// A source is a process in a capture. Each of its swap chains has its own time between presents.
type source struct {
	process, application string
	frames               int
	chains               choices
	lastChain            string
	alternates           bool // a swap chain came back after another, so it was not just replaced
}

func (t *table) noteSource() {
	process, chain := t.cell(t.processAt), t.cell(t.chainAt)
	at := slices.IndexFunc(t.sources, func(s source) bool { return s.process == process })
	if at < 0 && len(t.sources) > maxChoices {
		return
	} else if at < 0 {
		at, t.sources = len(t.sources), append(t.sources, source{process: process, application: t.cell(t.applicationAt)})
	}
	s := &t.sources[at]
	s.alternates = s.alternates || chain != s.lastChain && slices.Contains(s.chains, chain)
	s.frames, s.lastChain = s.frames+1, chain
	s.chains.add(chain)
}

func (t *table) checkOneSource() error {
	var flags choices
	if len(t.sources) > 1 {
		for _, s := range t.sources {
			flags.add(fmt.Sprintf("--where %s=%s (%s)", processColumn, s.process, strings.TrimPrefix(fmt.Sprintf("%s, %d frames", s.application, s.frames), ", ")))
		}
		return fmt.Errorf("%s mixes processes, so pick one: %v", t.Path, flags)
	}
	if len(t.sources) == 1 && t.sources[0].alternates {
		for _, chain := range t.sources[0].chains {
			flags.add("--where " + swapChainColumn + "=" + chain)
		}
		return fmt.Errorf("%s mixes swap chains, so pick one: %v", t.Path, flags)
	}
	return nil
}

// takeUnrealRow reports whether the row is no frame. Unreal adds a column when a statistic first shows,
// and ends with the full header and a row of metadata.
func (t *table) takeUnrealRow() (taken bool, err error) {
	switch {
	case strings.HasPrefix(t.cells[0], "[") && (t.ended || strings.EqualFold(t.cells[0], "[HasHeaderRowAtEnd]")):
		return true, nil
	case t.ended:
		return false, errHeaderAgain
	case len(t.cells) > maxColumns:
		return false, errTooWide
	}
	t.ended = t.Frames > 0 && t.cell(t.mainAt) == t.Columns[t.mainAt].Name
	for len(t.Columns) < len(t.cells) {
		t.Columns = append(t.Columns, Column{Values: slices.Repeat([]float64{math.NaN()}, t.Frames)})
	}
	if t.ended {
		t.nameColumns(t.cells)
	}
	return t.ended, nil
}

// finishTool adds the column frame_ms.
func (t *table) finishTool() error {
	if err := t.checkOneSource(); err != nil || t.tool == plainTable {
		return err
	}
	unnamed := func(c Column) bool { return c.Name == "" && len(c.Measured()) > 0 }
	if t.tool == unreal && !t.ended && unnamed(t.Columns[len(t.Columns)-1]) {
		return errors.New(t.Path + " is cut short: its rows grow, but the full header is missing at its end")
	}
	times := slices.Clone(t.Columns[t.mainAt].Values)
	if t.tool == mangoHud {
		unit := t.mangoHudUnit(times)
		for i := range times {
			times[i] /= unit
		}
	}
	t.Columns = append(t.Columns, Column{Name: metric.FrameColumn, Values: times})
	return nil
}

// mangoHudUnit is how many of its frame time make a millisecond. Before 2023 it logged whole numbers of a smaller unit.
func (t *table) mangoHudUnit(times []float64) float64 {
	rates := t.Column("fps").Measured()
	if len(rates) == 0 {
		return 1
	}
	thousands := math.Round(math.Log10(max(rank.Median(times)*rank.Median(rates)/1000, 1)) / 3)
	return math.Pow(1000, min(thousands, 2))
}

// isMangoHudSummary is for the file that it leaves beside each log.
func isMangoHudSummary(path string, err error) bool {
	return errors.Is(err, errNoHeader) && strings.HasSuffix(path, "_summary.csv")
}

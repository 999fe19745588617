package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/runs"
)

const (
	maxOverlaid = 4  // cases in one chart; more bands would hide each other
	maxCounters = 60 // of a case
)

// counters draws each counter against the frame. Its table is nil unless summaries give the last values.
func (p *page) counters() section {
	all := p.ensembles()
	s := section{Title: "Counters"}
	var groups []runs.Group
	for _, e := range all {
		groups = append(groups, e.Group)
	}
	s.Table = judge.CounterTable(groups)
	if len(all) > maxTimelines || slices.ContainsFunc(all, func(e ensemble) bool { return len(e.counters) > maxCounters }) {
		s.Text = append(s.Text, fmt.Sprintf("Only the first %d cases are drawn, and the first %d counters of each.", maxTimelines, maxCounters))
		all = all[:min(len(all), maxTimelines)]
	}
	if slices.ContainsFunc(all, ensemble.endsApart) {
		s.Text = append(s.Text, "Some runs end before others. Each then keeps its last value in the median and the band, so that those are never of the survivors alone. "+
			"The median is dashed from the first such end on.")
	}
	for _, alike := range byCounters(all) {
		s.Charts = append(s.Charts, p.drawCounters(alike)...)
	}
	if s.Charts == nil && s.Table == nil {
		return section{}
	}
	return s
}

// byCounters brings together the cases that have the same counters, and so can be compared.
func byCounters(all []ensemble) (lists [][]ensemble) {
	for _, e := range all {
		at := slices.IndexFunc(lists, func(list []ensemble) bool { return slices.Equal(list[0].counters, e.counters) })
		if at < 0 {
			at, lists = len(lists), append(lists, nil)
		}
		lists[at] = append(lists[at], e)
	}
	return lists
}

// drawCounters lays a few cases over each other. Each has one colour throughout.
func (p *page) drawCounters(alike []ensemble) (figures []figure) {
	chartsEach := (len(alike) + maxOverlaid - 1) / maxOverlaid
	overlays := slices.Collect(slices.Chunk(alike, (len(alike)+chartsEach-1)/chartsEach))
	for _, counter := range alike[0].counters[:min(len(alike[0].counters), maxCounters)] {
		figures = append(figures, p.drawOverlays(overlays, func(overlay []ensemble) (string, *chart) {
			return counterCaption(counter, overlay), counterChart(counter, overlay)
		})...)
	}
	if slices.ContainsFunc(alike, ensemble.endsApart) {
		figures = append(figures, p.drawOverlays(overlays, func(overlay []ensemble) (string, *chart) {
			return "How many runs are still going in " + namesOf(overlay), runningChart(overlay)
		})...)
	}
	return figures
}

// drawOverlays gives them all the same scales, from zero on.
func (p *page) drawOverlays(overlays [][]ensemble, chartOf func([]ensemble) (caption string, _ *chart)) (figures []figure) {
	var captions []string
	var charts []*chart
	for _, overlay := range overlays {
		if caption, c := chartOf(overlay); len(c.legend) > 0 {
			captions, charts = append(captions, caption), append(charts, c)
		}
	}
	if len(charts) == 0 {
		return nil
	}
	shareScales(charts)
	for i, c := range charts {
		const headroom = 1.05
		c.Y.Min, c.Y.Max = min(headroom*c.Y.Min, 0), max(headroom*c.Y.Max, 1)
		c.Y.Tick.Marker = roundTicks{whole: true}
		f := p.draw(captions[i], c)
		f.Folded = i > 0 && len(charts) > maxOpen
		figures = append(figures, f)
	}
	return figures
}

func counterCaption(counter string, overlay []ensemble) string {
	caption := counter + " in " + namesOf(overlay)
	if !slices.ContainsFunc(overlay, func(e ensemble) bool { return len(e.Runs) > 1 }) {
		return caption
	}
	caption += ". A line is the median, and its band spans all the seeds"
	if slices.ContainsFunc(overlay, func(e ensemble) bool { return len(e.Runs) >= fewestForQuartiles }) {
		caption += ", with the middle half darker"
	}
	return caption + "."
}

func namesOf(overlay []ensemble) string {
	var names []string
	for _, e := range overlay {
		names = append(names, e.Name)
	}
	return strings.Join(names, ", ")
}

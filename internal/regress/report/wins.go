package report

import (
	"fmt"

	"gonum.org/v1/plot/plotter"

	"github.com/throng/throng/internal/regress/judge"
	"github.com/throng/throng/internal/regress/runs"
)

// checkOneBatch is for a folder that is no sweep, whose runs are taken for repeats of one.
func checkOneBatch(set *runs.Set) error {
	if set.Manifest != nil || !set.HasBatches() {
		return nil
	}
	all := set.Groups[0].Runs
	for _, run := range all {
		if !run.IsBatch() || runs.OtherWorkload(all[0], run) != "" {
			return fmt.Errorf("%s holds a batch of battles among other work: name each CSV by itself, or add batches up with `throng sweep`", set.Path)
		}
	}
	return nil
}

func (p *page) winRates(set *runs.Set) section {
	rates := judge.WinRates(set.Groups)
	if len(rates) == 0 {
		return section{}
	}
	var names, outcomes []string
	for _, w := range rates {
		names = append(names, w.Case+": "+w.Outcome)
	}
	c := newRows("% of the seeds, with its 95% interval", names)
	for row, w := range rates {
		shade := colour(placeIn(&outcomes, w.Outcome))
		c.across(row, 100*w.Lower, 100*w.Upper, shade, 1.5)
		c.dots(plotter.XYs{{X: 100 * w.Share, Y: float64(-row)}}, shade)
	}
	c.X.Min, c.X.Max = 0, 100
	return section{Title: p.titleFor("Who wins the battle", set), Text: judge.WinNotes(set.Groups), Charts: []figure{p.draw("", c)}, Table: judge.WinTable(rates)}
}

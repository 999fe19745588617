package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// redrawEvery keeps the cost of drawing out of nearly every frame.
const redrawEvery = 250 * time.Millisecond

// progress draws a bar if it writes to a terminal. A bar that cannot be drawn is no failure.
type progress struct {
	terminal *os.File // nil if there is none
	title    string
	bar      *progressbar.ProgressBar
	drawn    time.Time
}

func newProgress(w io.Writer, title string) *progress {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progress{terminal: file, title: title}
	}
	return &progress{}
}

func (p *progress) show(done, total int) {
	switch {
	case p.terminal == nil || total == 0:
	case done == 0:
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.title),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetRenderBlankState(true))
		p.drawn = time.Now()
	case time.Since(p.drawn) >= redrawEvery:
		_ = p.bar.Set(done)
		p.drawn = time.Now()
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

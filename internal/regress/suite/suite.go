package suite

import (
	"errors"
	"io"
	"time"

	"github.com/throng/throng/internal/regress/child"
	"github.com/throng/throng/internal/regress/runs"
)

// Options say how runs are made and where they go.
type Options struct {
	Program string        // the path of a throng
	Out     string        // the folder
	Repeat  int           // runs of each case; 0 is as many as the suite says
	Timeout time.Duration // for one run; ten minutes by default
	Outputs
	Progress func(done, total int) // in runs

	Inputs []string // files that the runs read, besides those of a suite, for no output to overwrite
	Limits []string // that the runs of [Repeat] are held to; a sweep has those of its selection
}

// Outputs say where the figures go, besides the folder. All may be left out.
type Outputs struct {
	Stdout io.Writer // gets the table, or else the file whose path is "-"
	Stderr io.Writer // gets the table in that case

	Benchfmt   string // for benchstat
	ActionJSON string // for github-action-benchmark
}

// anyRun reads batches of battles too.
var anyRun = runs.Reading{Batches: true}

// ExitCode is that of a throng that an error says has failed with a message of its own, or else 0.
func ExitCode(err error) int {
	if failure := new(child.Failure); errors.As(err, &failure) {
		return failure.ThrongCode()
	}
	return 0
}

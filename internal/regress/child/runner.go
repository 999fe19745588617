package child

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/runs"
)

// DefaultTimeout bounds one run.
const DefaultTimeout = 10 * time.Minute

// A Runner makes one run at a time. It has each written aside, so that a folder never holds half of one.
type Runner struct {
	Reading runs.Reading

	timeout  time.Duration
	scratch  *output.Scratch
	watchdog *watchdog
}

// NewRunner works within the folder whose runs it will keep; anywhere, for none.
func NewRunner(folder string, timeout time.Duration) (*Runner, error) {
	if timeout < 0 {
		return nil, fmt.Errorf("the timeout %v is negative", timeout)
	}
	prefix := runs.ScratchPrefix
	if folder == "" {
		prefix = "throng-run-"
	}
	scratch, err := output.NewScratch(folder, prefix)
	if err != nil {
		return nil, err
	}
	return &Runner{timeout: cmp.Or(timeout, DefaultTimeout), scratch: scratch, watchdog: startWatchdog(scratch.Path)}, nil
}

// Close ends all that the runs have started, and removes a run that was not kept.
func (r *Runner) Close() error {
	r.watchdog.close()
	return r.scratch.Close()
}

func (r *Runner) path(extension string) string { return filepath.Join(r.scratch.Path, "run"+extension) }

// Run returns a whole run, or a [*Failure], or the context's error.
func (r *Runner) Run(ctx context.Context, command Command) (*runs.Run, error) {
	csv, json, folder := r.path(".csv"), r.path(".json"), r.path("")
	err := errors.Join(output.RemoveAll(csv), output.RemoveAll(json), output.RemoveAll(folder))
	if err == nil && command.Has(Folder) {
		err = os.Mkdir(folder, 0o777)
	}
	if err != nil {
		return nil, err
	}
	filled, files := slices.Clone(command), strings.NewReplacer(CSV, csv, JSON, json, Folder, folder)
	for i, word := range filled {
		filled[i] = files.Replace(word)
	}
	said, err := filled.run(ctx, r.timeout, r.watchdog)
	var run *runs.Run
	if err == nil {
		run, err = r.read(ctx, command, csv, json)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, &Failure{command, err, said}
	}
	return run, nil
}

func (r *Runner) read(ctx context.Context, command Command, csv, json string) (run *runs.Run, err error) {
	for _, file := range [][2]string{{CSV, csv}, {JSON, json}} {
		if _, err := os.Stat(file[1]); err != nil && command.Has(file[0]) {
			return nil, fmt.Errorf("it did not write its %s", file[0])
		}
	}
	if command.Has(CSV) {
		run, err = runs.Read(ctx, csv, r.Reading)
	} else {
		run, err = runs.ReadSummary(json)
	}
	if err != nil {
		return nil, err
	}
	return run, cmp.Or(run.Incomplete(), r.Reading.Admit(run))
}

// Keep moves the last run into a folder. Its CSV goes last, and so says that all of it is there.
func (r *Runner) Keep(folder string, number int) error {
	base := runs.Base(folder, number)
	if err := r.KeepOthers(base); err != nil {
		return err
	}
	for _, extension := range []string{".json", ".csv"} {
		if err := r.move(extension, base); err != nil {
			return err
		}
	}
	return nil
}

// KeepOthers gives the last run's [Folder] a path, if it had one.
func (r *Runner) KeepOthers(path string) error { return r.move("", path) }

// move replaces what a run that was stopped halfway through Keep has left.
func (r *Runner) move(extension, base string) error {
	from, to := r.path(extension), base+extension
	if _, err := os.Lstat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), output.RemoveAll(to)); err != nil {
		return err
	}
	return robustio.Rename(from, to)
}

// A Failure is a command that crashed, hung, or left no whole run.
type Failure struct {
	command Command
	cause   error
	output  string
}

func (f *Failure) Error() string {
	if f.output == "" {
		return fmt.Sprintf("`%v` failed, with no output: %v", f.command, f.cause)
	}
	return fmt.Sprintf("`%v` failed: %v\nIts output:\n  %s", f.command, f.cause, strings.ReplaceAll(f.output, "\n", "\n  "))
}

// A crash of any Go program exits with 2, as does bad usage. So a throng's refusals are known by
// their words too, which every release must therefore keep.
var (
	refusal     = regexp.MustCompile(`(?m)^throng: .*`)
	unsupported = regexp.MustCompile(`not supported by this device`)
	unknown     = regexp.MustCompile(`unknown (flag|key)|is not (one of|an upload strategy|a built-in scenario)|nor a built-in scenario|this is a setting of`)
)

// ThrongCode is the exit code of a throng that ended with a message of its own, and otherwise 0.
func (f *Failure) ThrongCode() int {
	if exit := new(exec.ExitError); errors.As(f.cause, &exit) && refusal.MatchString(f.output) {
		return exit.ExitCode()
	}
	return 0
}

func refusedWith(err error, words *regexp.Regexp) string {
	const badInput = 2
	if f := new(Failure); errors.As(err, &f) && f.ThrongCode() == badInput {
		if line := refusal.FindString(f.output); words.MatchString(line) {
			return strings.TrimPrefix(line, "throng: ")
		}
	}
	return ""
}

// Unsupported is the message of a throng whose device cannot run the case, or else empty.
func Unsupported(err error) string { return refusedWith(err, unsupported) }

// Unknown is the message of a throng that does not know the scenario, a flag or its value, or else empty.
func Unknown(err error) string { return refusedWith(err, unknown) }

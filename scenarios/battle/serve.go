package battle

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/throng/throng/scenarios/internal/builtin/rts"
)

const maxLineBytes = 1 << 20

type request struct {
	Order json.RawMessage `json:"order"`
	Spawn json.RawMessage `json:"spawn"`
	Step  *int            `json:"step"`
	Get   *string         `json:"get"`
}

type answer struct {
	OK       bool     `json:"ok"`
	Frame    int      `json:"frame"`
	Error    string   `json:"error,omitempty"`
	Over     bool     `json:"over,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Units    []Unit   `json:"units,omitzero"`
	Events   []Event  `json:"events,omitzero"`
	Outcome  Outcome  `json:"outcome,omitzero"`
}

// Serve answers each line of JSON with one line, as `throng run --control` does. It returns at the end of the
// input or of the context, or when the battle fails, which Close then reports.
func (b *Battle) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if err := b.over(); err != nil {
		return err
	}
	reader, encoder := bufio.NewReaderSize(in, maxLineBytes), json.NewEncoder(out)
	for b.err == nil {
		line, err := readLine(ctx, reader)
		var a answer
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLong):
		case err != nil:
			return err
		case len(line) == 0:
			continue
		default:
			err = b.obey(line, &a)
		}
		if a.OK, a.Frame, a.Over = err == nil, b.frame, b.scenario == nil; err != nil {
			a.Error = err.Error()
		}
		if err := encoder.Encode(a); err != nil {
			return err
		}
	}
	return nil
}

var errLong = fmt.Errorf("the line is longer than the limit of %d bytes", maxLineBytes)

// readLine reads aside, as nothing else could stop it while the input is silent.
func readLine(ctx context.Context, reader *bufio.Reader) ([]byte, error) {
	var line []byte
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = reader.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			if _, err = reader.ReadSlice('\n'); err == nil || errors.Is(err, io.EOF) {
				err = errLong
			}
		}
		if errors.Is(err, io.EOF) && len(line) > 0 {
			err = nil
		}
		done <- err
	}()
	select {
	case err := <-done:
		return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (b *Battle) obey(line []byte, a *answer) (err error) {
	const usage = `a line is a JSON object with one key: "order", "spawn", "step" or "get"`
	var r request
	var keys map[string]json.RawMessage
	if err := cmp.Or(json.Unmarshal(line, &keys), json.Unmarshal(line, &r)); err != nil {
		return fmt.Errorf("%s: %w", usage, err)
	}
	switch {
	case len(keys) != 1:
		err = errors.New(usage)
	case r.Order != nil:
		a.Warnings, err = give(b, r.Order, (*rts.Scenario).Order)
	case r.Spawn != nil:
		a.Warnings, err = give(b, r.Spawn, (*rts.Scenario).Spawn)
	case r.Step != nil:
		err = b.Step(*r.Step)
	case r.Get == nil:
		err = errors.New(usage)
	case *r.Get == "units":
		a.Units, err = b.Units()
	case *r.Get == "events":
		a.Events, err = b.Events()
	case *r.Get == "outcome":
		a.Outcome, err = b.Outcome()
	default:
		err = fmt.Errorf("cannot get %q: choose units, events or outcome", *r.Get)
	}
	return err
}

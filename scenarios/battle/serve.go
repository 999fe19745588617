package battle

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const maxLineBytes = 1 << 20

type answer struct {
	OK       bool            `json:"ok"`
	Frame    int             `json:"frame"`
	Error    string          `json:"error,omitempty"`
	Over     bool            `json:"over,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
	Units    []Unit          `json:"units,omitzero"`
	Events   []Event         `json:"events,omitzero"`
	Outcome  Outcome         `json:"outcome,omitzero"`
	Map      Map             `json:"map,omitzero"`
	TickHz   float64         `json:"tick_hz,omitzero"`
	Types    map[string]Type `json:"types,omitzero"`
}

// Serve answers each line of JSON with one line, as `throng run --control` does. It returns at the end of the
// input or of the context, or when the battle fails, which Close then reports.
func (b *Battle) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if err := b.checkReadable(); err != nil {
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
		a.OK, a.Frame, a.Over = err == nil, b.Frame(), b.runner.Done()
		if err != nil {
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

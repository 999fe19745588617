package profiling

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// Rows go out whole and in batches: few frames pay for a system call, and a reader that follows
// the file is never far behind.
const (
	flushBytes    = 32 << 10
	flushInterval = time.Second
)

// A csvWriter formats rows without allocating, which encoding/csv cannot. A nil one writes nothing.
type csvWriter struct {
	out       io.Writer
	buffer    []byte
	hasHeader bool
	flushed   time.Duration
	err       error
}

func newCSVWriter(out io.Writer) *csvWriter {
	return &csvWriter{out: out, buffer: make([]byte, 0, 2*flushBytes)}
}

func (w *csvWriter) writeHeader(columns []column, order []int) {
	if w == nil || w.hasHeader {
		return
	}
	w.hasHeader = true
	for _, at := range order {
		w.buffer = append(appendText(w.buffer, columns[at].name), ',')
	}
	w.endLine()
}

func (w *csvWriter) write(columns []column, order []int, row *row) {
	if w == nil {
		return
	}
	w.writeHeader(columns, order)
	for _, at := range order {
		switch cell := row.cells[at]; {
		case at == uploadColumn:
			w.buffer = appendText(w.buffer, row.upload)
		case cell == empty:
		case columns[at].isTime:
			w.buffer = appendMilliseconds(w.buffer, cell)
		default:
			w.buffer = strconv.AppendInt(w.buffer, cell, 10)
		}
		w.buffer = append(w.buffer, ',')
	}
	w.endLine()
}

func (w *csvWriter) endLine() { w.buffer[len(w.buffer)-1] = '\n' }

func (w *csvWriter) flushIfDue(now time.Duration) error {
	if w == nil {
		return nil
	}
	if len(w.buffer) < flushBytes && now-w.flushed < flushInterval {
		return w.err
	}
	w.flushed = now
	return w.flush()
}

func (w *csvWriter) flush() error {
	if w == nil {
		return nil
	}
	if w.err == nil && len(w.buffer) > 0 {
		if _, err := w.out.Write(w.buffer); err != nil {
			w.err = fmt.Errorf("the frame CSV is cut short: %w", err)
		}
	}
	w.buffer = w.buffer[:0]
	return w.err
}

func appendText(b []byte, text string) []byte {
	if !strings.ContainsAny(text, ",\"\r\n") {
		return append(b, text...)
	}
	return append(b, `"`+strings.ReplaceAll(text, `"`, `""`)+`"`...)
}

// appendMilliseconds keeps every nanosecond.
func appendMilliseconds(b []byte, nanos int64) []byte {
	const perMillisecond = int64(time.Millisecond)
	b = strconv.AppendInt(b, nanos/perMillisecond, 10)
	point := len(b)
	b = strconv.AppendInt(b, perMillisecond+nanos%perMillisecond, 10) // the leading 1 keeps the zeros
	b[point] = '.'
	return b
}

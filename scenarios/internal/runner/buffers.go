package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/capture"
	"github.com/throng/throng/primitives"
)

func (r *run) readableBuffers() []compute.Buffer {
	return slices.DeleteFunc(slices.Clone(r.Pipeline.Buffers), func(b compute.Buffer) bool { return b.Scratch || b.Receive != nil })
}

// checkBufferFiles comes before the run, so that a slip in a name does not waste it.
func (r *run) checkBufferFiles() error {
	var names []string
	for _, b := range r.readableBuffers() {
		names = append(names, b.Name)
	}
	for _, file := range r.Paths.Buffers {
		if !slices.Contains(names, file.Name) {
			return fmt.Errorf("--buffer-csv: there is no buffer %q; the run has %s", file.Name, cmp.Or(strings.Join(names, ", "), "none"))
		}
	}
	return nil
}

func (r *run) writeBuffers(ctx context.Context, final *compute.Snapshot) error {
	for i, file := range r.Paths.Buffers {
		c, err := r.pipeline.Capture(ctx, file.Name, "state", "primitive_state", "cluster") // those say which slots are live
		if err != nil {
			return err
		}
		buffers := r.readableBuffers()
		b := buffers[slices.IndexFunc(buffers, func(b compute.Buffer) bool { return b.Name == file.Name })]
		if c.Find(b.Name) == nil { // its table has no slots
			c.Buffers = append(c.Buffers, capture.Buffer{Name: b.Name, Per: b.Per, Layout: strings.Repeat("u", b.Words)})
		}
		var label func(slot int) string
		if b.Per == primitives.Actors && r.plan.Label != nil {
			labels := map[int]string{}
			for id := range final.All() {
				labels[int(id.Slot())] = r.plan.Label(id)
			}
			label = func(slot int) string { return labels[slot] }
		}
		if err := r.files.buffers[i].WriteWhole(ctx, func(w io.Writer) error { return c.WriteCSV(w, b.Name, label) }); err != nil {
			return err
		}
	}
	return nil
}

package stages

import (
	"cmp"
	"slices"
	"sort"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/resource"
	"github.com/throng/throng/internal/gpu"
)

// So little travels within the commands, and needs no staging memory.
const maxInlineRegions, maxInlineWords = 4, 1024

// A writeQueue has what the host wrote to one array since the last frame. It sends each word once, with
// its last value, so the writes need no barriers between them and staging is never larger than the array.
type writeQueue struct {
	pending []pendingWrite
	staging *resource.Staging

	regions []gpu.Region // scratch, like inline
	inline  []uint32
}

type pendingWrite struct {
	offset int
	words  []uint32
}

// add keeps the words until they are sent.
func (q *writeQueue) add(offset int, words []uint32) {
	if len(words) > 0 {
		q.pending = append(q.pending, pendingWrite{offset, words})
	}
}

// send comes in every frame, and empties the queue.
func (q *writeQueue) send(f *frame.Frame, to *Array) error {
	q.staging.Age(f)
	if len(q.pending) == 0 {
		return nil
	}
	size := q.findRegions()
	if len(q.regions) <= maxInlineRegions && size <= maxInlineWords {
		q.sendInline(f, to, size)
		return nil
	}
	staging, err := q.staging.Reserve(f, size, to.words)
	if err != nil {
		return err
	}
	q.drainInto(staging.Mapped())
	f.Declare(to.Use(gpu.CopyWrite))
	f.Commands.Copy(staging, to.handle(), q.regions...)
	return nil
}

func (q *writeQueue) sendInline(f *frame.Frame, to *Array, size int) {
	q.inline = slices.Grow(q.inline[:0], size)[:size]
	q.drainInto(q.inline)
	f.Declare(to.Use(gpu.CopyWrite))
	for _, r := range q.regions {
		f.Commands.Update(to.handle(), r.To, q.inline[r.From:][:r.Words])
	}
}

// findRegions joins the writes that touch or overlap. The regions' sources lie end to end, in so many words.
func (q *writeQueue) findRegions() (size int) {
	spans := q.regions[:0]
	for _, w := range q.pending {
		spans = append(spans, gpu.Region{To: w.offset, Words: len(w.words)})
	}
	slices.SortFunc(spans, func(a, b gpu.Region) int { return cmp.Compare(a.To, b.To) })
	q.regions = spans[:1]
	for _, span := range spans[1:] {
		last := &q.regions[len(q.regions)-1]
		if span.To <= last.To+last.Words {
			last.Words = max(last.Words, span.To+span.Words-last.To)
		} else {
			span.From = last.From + last.Words
			q.regions = append(q.regions, span)
		}
	}
	last := q.regions[len(q.regions)-1]
	return last.From + last.Words
}

// drainInto fills the regions' sources in the order of the writes, so that later ones win.
func (q *writeQueue) drainInto(sources []uint32) {
	for _, w := range q.pending {
		next := sort.Search(len(q.regions), func(i int) bool { return q.regions[i].To > w.offset })
		r := q.regions[next-1]
		copy(sources[r.From+w.offset-r.To:], w.words)
	}
	clear(q.pending) // their words may be many
	q.pending = q.pending[:0]
}

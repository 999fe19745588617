package compute_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/compute/glsl"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

// It also counts in the second word, which no frame zeroes.
const postShader = `#include "throng.glsl"
layout(push_constant) uniform Constants { uint items; };
layout(set = 1, binding = 0) buffer Box { uint count, total; layout(offset = 16) uvec2 records[]; };
void main() {
  uint i;
  if (!nextSlot(i) || i >= items) return;
  atomicAdd(total, 1);
  uint at = atomicAdd(count, 1);
  if (at < records.length()) records[at] = uvec2(i, frameNumber());
}`

const postHead, postRecord = 4, 2

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A poster has frames that each append so many records to an outbox.
type poster func(box compute.Buffer, inFlight int, counts ...int) error

func newPoster(t *testing.T) poster {
	path := filepath.Join(t.TempDir(), "post.comp")
	succeeds(t, os.WriteFile(path, []byte(postShader), 0o666))
	code, err := glsl.Load(t.Context(), path)
	succeeds(t, err)
	device, err := vk.Open(vk.Options{Validate: true})
	succeeds(t, err)
	t.Cleanup(func() { succeeds(t, device.Close()) })
	return func(box compute.Buffer, inFlight int, counts ...int) error {
		pass := compute.Pass{Name: "post", SPIRV: code, Over: compute.OverItems, Buffers: []string{box.Name}}
		p, err := compute.New(device, primitives.NewScene(), compute.Options{InFlight: inFlight, Buffers: []compute.Buffer{box}, Passes: []compute.Pass{pass}})
		if err != nil {
			return err
		}
		for _, count := range counts {
			err = errors.Join(err, p.SetItems("post", count), p.SetConstant("post", "items", float64(count)), p.Step(t.Context(), 1))
		}
		return errors.Join(err, p.Flush(t.Context()), p.Close())
	}
}

func checkPosted(frame, count int, records [][postRecord]uint32) error {
	if len(records) != count {
		return fmt.Errorf("frame %d has %d records, not %d", frame, len(records), count)
	}
	slices.SortFunc(records, func(a, b [postRecord]uint32) int { return slices.Compare(a[:], b[:]) })
	for i, record := range records {
		if record != [postRecord]uint32{uint32(i), uint32(frame)} {
			return fmt.Errorf("frame %d: record %d is %v", frame, i, record)
		}
	}
	return nil
}

func TestOutboxesOfEverySizeDeliverTheirRecords(t *testing.T) {
	post := newPoster(t)
	for _, capacity := range []int{3, 510, 511, 20_000} {
		for inFlight := 1; inFlight <= 3; inFlight++ {
			counts, received := []int{0, capacity, 1, 0, 0, 0, capacity / 2, capacity}, 0
			typed := compute.OutboxOf("box", capacity, func(frame int, records [][postRecord]uint32) error {
				received++
				return checkPosted(frame, counts[frame], slices.Clone(records))
			})
			raw := compute.Buffer{Name: "box", Words: typed.Words, Receive: typed.Receive}
			for _, box := range []compute.Buffer{typed, raw} {
				succeeds(t, post(box, inFlight, counts...))
				err := post(box, inFlight, capacity+1)
				if err == nil || !strings.Contains(err.Error(), fmt.Sprint("counted ", capacity+1)) {
					t.Errorf("past a capacity of %d: got %v", capacity, err)
				}
			}
			if received != 2*len(counts) {
				t.Errorf("%d frames were received", received)
			}
		}
	}
}

func TestOnlyAnOutboxsCountedRecordsAreCopied(t *testing.T) {
	const capacity, later = 1000, 10
	var frames []uint32
	box := compute.Buffer{Name: "box", Words: postHead + capacity*postRecord, RecordWords: postRecord}
	box.Receive = func(_ int, words []uint32) (int, error) {
		frames = append(frames, words[postHead+later*postRecord+1])
		return 1, nil
	}
	// The third frame finds the first one's readback buffer, and the second one's records on the device.
	succeeds(t, newPoster(t)(box, 2, capacity, capacity, later))
	if !slices.Equal(frames, []uint32{0, 1, 0}) {
		t.Errorf("the record past the last count is from frames %v", frames)
	}
}

func TestAReceiverMayResetTheWordsOfItsOutbox(t *testing.T) {
	var totals []uint32
	box := compute.Buffer{Name: "box", Words: postHead + postRecord, Receive: func(_ int, words []uint32) (int, error) {
		totals = append(totals, words[1])
		words[1] = 0
		return 2, nil
	}}
	if os.Getenv("THRONG_TEST_PROFILE") == "non-coherent" {
		t.Skip("there the device never sees what the host writes to readback memory")
	}
	succeeds(t, newPoster(t)(box, 1, 5, 6, 7))
	if !slices.Equal(totals[1:], []uint32{6, 7}) {
		t.Errorf("got %v", totals)
	}
}

func TestRecordsNeedAnOutboxWithAHead(t *testing.T) {
	post, receive := newPoster(t), func(int, []uint32) (int, error) { return 0, nil }
	for _, box := range []compute.Buffer{
		{Name: "box", Words: 8, RecordWords: 2},
		{Name: "box", Words: 8, RecordWords: -1, Receive: receive},
		{Name: "box", Words: 3, RecordWords: 1, Receive: receive},
	} {
		if err := post(box, 1); err == nil || !strings.Contains(err.Error(), "cannot have records") {
			t.Errorf("%+v: got %v", box, err)
		}
	}
}

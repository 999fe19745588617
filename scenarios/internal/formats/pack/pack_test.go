package pack

import (
	"testing"

	"github.com/google/uuid"
)

// The fuzzer could never guess a checksum, so these go past them.

func FuzzRecords(f *testing.F) {
	r := Record{GUID: uuid.Max, Path: "/a.b", Pose: Pose{Scale: [3]float32{1, 2, 3}}, Parts: []Part{{Mesh: 1}}, Refs: []Ref{{"n", "/a.c", 1, Hard}}}
	f.Add(r.appendTo(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second Record
		d := decoder{data: string(data), records: 2}
		if d.record(&first); d.broken {
			return
		}
		d = decoder{data: string(first.appendTo(nil)), records: 2}
		if d.record(&second); d.broken || d.data != "" || string(first.appendTo(nil)) != string(second.appendTo(nil)) {
			t.Errorf("%+v became %+v", first, second)
		}
	})
}

func FuzzHead(f *testing.F) {
	var file Memory
	w, _ := NewWriter(&file, Manifest{CellSize: 1, Records: 2, Streamed: 2, Placed: 2, Cells: 2})
	for i := range int32(2) {
		_ = w.Add(Place{i}, []Record{{GUID: uuid.UUID{byte(i)}, Path: string('a' + i)}})
	}
	if err := w.Finish(); err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(file[preambleBytes:][:order.Uint32(file[preambleBytes-8:])]))
	f.Fuzz(func(t *testing.T, head []byte) {
		var p Pack
		if _, sound := p.decodeHead(head); !sound {
			return
		}
		visited := 0
		p.Within(Place{-MaxCell - 1, -MaxCell - 1, -MaxCell - 1}, Place{MaxCell, MaxCell, MaxCell}, func(at int) {
			if visited++; p.Locate(p.First(at)) != at {
				t.Errorf("cell %d is misplaced", at)
			}
		})
		if visited != p.Streamed {
			t.Errorf("visited %d of %d cells", visited, p.Streamed)
		}
	})
}

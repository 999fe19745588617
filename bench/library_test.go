package bench

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/throng/throng/compute"
)

// BenchmarkFromC runs the core job from Go and from a C program in turn, with the same upload. A figure is the median of the runs' median frames.
func BenchmarkFromC(b *testing.B) {
	const actors, moved, frames = 1_000_000, 100_000, 200
	bin, err := filepath.Abs("../bin")
	must(b, err)
	program := filepath.Join(b.TempDir(), "from-c")
	output(b, cmp.Or(os.Getenv("CC"), "cc"), "-O2", "-Wall", "-o", program, "testdata/from_c.c", "-I../cmd/libthrong", "-L"+bin, "-lthrong", "-Wl,-rpath,"+bin)

	for _, hostCopy := range []bool{true, false} {
		b.Run(fmt.Sprintf("host-copy=%t", hostCopy), func(b *testing.B) {
			var inGo, packed, components []float64
			for b.Loop() {
				r := newRig(b, actors, moved)
				pipeline, err := compute.New(r.device, r.scene, compute.Options{InFlight: 1, NoHostCopy: !hostCopy, Upload: r.fixedUpload()})
				must(b, err)
				var took []float64
				for range frames {
					took = append(took, r.frame(pipeline, nil))
				}
				must(b, pipeline.Close())
				r.scene, r.ids, r.positions = nil, nil, nil // its device stays until the end

				var ofPacked, ofComponents float64
				text := output(b, program, strconv.Itoa(actors), strconv.Itoa(moved), strconv.Itoa(frames), strconv.FormatBool(hostCopy), r.fixedUpload().String())
				_, err = fmt.Sscanf(string(text), "packed %f\ncomponents %f", &ofPacked, &ofComponents)
				must(b, err)
				inGo, packed, components = append(inGo, median(took)), append(packed, ofPacked), append(components, ofComponents)
			}
			b.Logf("%.0f µs from Go, %.0f from C, and %.0f from C's components of 32 bytes, which is %.2f times as long",
				median(inGo), median(packed), median(components), median(components)/median(inGo))
			atMost(b, "times as long from C as from Go", median(packed)/median(inGo), 1.15)
		})
	}
}

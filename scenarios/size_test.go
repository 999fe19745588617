package scenarios

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/layout"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/profiling"
	"github.com/throng/throng/scenarios/internal/runner/budget"
	"github.com/throng/throng/vk"
)

// The budget has its own list of buffers, which must not drift from what a pipeline makes.
func TestTheBudgetKnowsEveryBuffer(t *testing.T) {
	for _, c := range [][2]string{
		{"move", "actors=60000"},
		{"move", "actors=60000 custom-data=1 primitives=2"},
		{"move", "actors=20000 primitives=3 clusters=3 cull=10 offset=0.5"},
		{"move", "actors=60000 primitives=2 cull=10 views=4 hidden=1"},
		{"move", "actors=60000 attached=40%"},
		{"move", "actors=60000 attached=85% primitives=1"},
		{"march", "actors=60000 motion=device"},
		{"circles", "actors=60000"},
		{"agents", "actors=60000 grid=cell=1 primitives=1"},
		{lives, "capacity=100000 primitives=1"},
		{"rts", "actors=30000"},
		{"rts", "actors=30000 motion=host"},
		{"streaming", "actors=200000 range=300 sources=2 primitives=1"},
	} {
		config := configure(t, c[0], c[1])
		_, sized := planOf(t, config)
		size := sized.Size()
		budget.Complete(size)
		size.AddBuffers(config.Buffers...)
		want := budget.Run{InFlight: 1}.Need(size).Device + 8*size.Primitives // and the first list to derive
		if got := allocatedAtTheStart(t, config); got < want*98/100 || got > want*102/100+100_000 {
			t.Errorf("%s: the device has %d bytes, and the budget %d", c, got, want)
		}
	}
}

func TestTheBudgetHasRoomForASecondIndex(t *testing.T) {
	for settings, want := range map[string]int{"cull=10": 10_000 * layout.Index.Bytes(), "": 0} {
		_, plan := planOf(t, configure(t, "move", "actors=10000 primitives=1 "+settings))
		size := plan.Size()
		budget.Complete(size)
		if got := (budget.Run{InFlight: 1}).Need(size).Later; got != want {
			t.Errorf("%q: got %d bytes, want %d", settings, got, want)
		}
	}
}

func allocatedAtTheStart(t *testing.T, c Config) int {
	job, plan := planOf(t, c)
	if plan.Build != nil {
		_, err := plan.Build(t.Context())
		must(t, err)
	}
	scene, options := primitives.NewScene(), compute.Options{}
	must(t, plan.Start(scene, profiling.NewRecorder(profiling.Options{})))
	must(t, plan.Configure(&options))
	options.Buffers, options.Passes = append(options.Buffers, job.Buffers...), append(options.Passes, job.Passes...)
	device, err := vk.Open(vk.Options{})
	must(t, err)
	pipeline, err := compute.New(device, scene, options)
	must(t, err)
	defer func() { must(t, errors.Join(pipeline.Close(), device.Close())) }()
	return (*gpu.Device)(device).AllocatedBytes()
}

func manyGoals(t *testing.T, goals int) string {
	text := "version: 1\nscenario: rts\nfactions:\n- name: a\n  spawn: [{type: tank, count: 1, area: [0, 0, 1014, 1014]}]\n  orders:\n"
	for goal := range goals {
		text += fmt.Sprintf("  - {frame: %d, move_to: [%[1]d, 5]}\n", goal)
	}
	return writeFile(t, "goals.yaml", text)
}

func TestSizesAreRefusedBeforeBuilding(t *testing.T) {
	device := gpu.Info{Name: "small", Type: gpu.Discrete, MaxBindingBytes: 128 << 20, MemoryBytes: 256 << 20}
	wide := writeFile(t, "s.yaml", "{version: 1, scenario: move, buffers: [{name: heat, per: actor, words: 1000}]}")
	for _, c := range [][3]string{
		{"move", "actors=9000000 rotated=1", `"rotation"`},
		{"move", "actors=1000000 primitives=3", `3000000 primitives`},
		{"move", "actors=500000 primitives=1 clusters=5 ", "out of memory"},
		{"move", "actors=300000 primitives=1 clusters=9", `4800000 cluster slots`},
		{"move", "actors=9e15 primitives=65536 clusters=65536", "9000000000000000 actors"},
		{"circles", "actors=11000000", `"grid_items"`},
		{"agents", "actors=11000000 grid=cell=1", `"grid_items"`},
		{"rts", "actors=1000000", "of device memory, but small leaves 256 MiB"},
		{"streaming", "actors=1e8 range=1e5", "lower --range"},
		{wide, "", `"heat"`},
		{manyGoals(t, 300), "field-memory=200", "lower --field-memory"},
	} {
		job, plan := planOf(t, configure(t, c[0], c[1]))
		if err := job.CheckSize(plan, device); err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s %s: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestEachLimitCountsItsOwnKindOfMemory(t *testing.T) {
	need := budget.Need{Device: 3, Later: 1, Transfer: 2, Host: 1}
	for kind, want := range map[gpu.DeviceType][2]int{gpu.Software: {7, 7}, gpu.Integrated: {7, 1}, gpu.Discrete: {3, 1}} {
		for i, private := range []bool{false, true} {
			check := func(room int) error {
				return need.Check(gpu.Info{Type: kind, MemoryBytes: 4}, []memory.Limit{{Room: 100}, {Room: room, Private: private}})
			}
			if check(want[i]) != nil || !errors.Is(check(want[i]-1), vk.ErrOutOfMemory) {
				t.Errorf("%s, private: %t: the need is not %d", kind, private, want[i])
			}
		}
	}
}

func TestFlowFieldsHeedTheContext(t *testing.T) {
	_, plan := planOf(t, configure(t, manyGoals(t, 3), ""))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plan.Build(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestKernelsKeepToTheStatedCountOfBuffers(t *testing.T) {
	passes, err := Passes(t.Context(), configure(t, "rts", ""))
	must(t, err)
	kernels, err := compute.Kernels(passes...)
	must(t, err)
	for _, k := range kernels {
		if len(gpu.SealedSpec(k).Unseal().Bindings) > 16 {
			t.Errorf("%s binds %d", k.Name, len(gpu.SealedSpec(k).Unseal().Bindings))
		}
	}
}

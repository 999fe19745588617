package report

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"
)

func courseOf(first int, values ...float64) (course plotter.XYs) {
	for i, value := range values {
		course = append(course, plotter.XY{X: float64(first + i), Y: value})
	}
	return course
}

func TestRunsThatHaveEndedStayInTheSpread(t *testing.T) {
	got := spreadsOf([]plotter.XYs{courseOf(7, 9, 0), courseOf(7, 8, 4, 0), courseOf(7, 7, 6, 5, -4), courseOf(2, 0), courseOf(7, 1, 1, 1)})
	want := []spread{{7, 0, 1, 7, 8, 9}, {8, 0, 0, 1, 4, 6}, {9, 0, 0, 0, 1, 5}, {10, -4, 0, 0, 0, 1}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := spreadsOf([]plotter.XYs{courseOf(0, 1), courseOf(0, 4)}); got[0].median != 2.5 {
		t.Errorf("got %v", got)
	}
}

func TestALongRunIsThinnedToItsPeaksAndEnds(t *testing.T) {
	const frames = 1_000_000
	random := rand.New(rand.NewPCG(1, 2))
	courses := []plotter.XYs{make(plotter.XYs, frames), make(plotter.XYs, frames)}
	for _, course := range courses {
		for i := range course {
			course[i] = plotter.XY{X: float64(i), Y: random.Float64()}
		}
	}
	courses[0][654_321].Y, courses[1][123].Y = 99, -99
	band := outline(spreadsOf(courses), func(s spread) (float64, float64) { return s.least, s.most })
	if from, to, least, most := plotter.XYRange(band); len(band) > 4*maxStretches || from != 0 || to != frames-1 || least != -99 || most != 99 {
		t.Errorf("the band has %d points, from %v to %v and from %v to %v", len(band), from, to, least, most)
	}
	line := thinToItsEnds(courses[0])
	if from, to, _, most := plotter.XYRange(line); len(line) > maxPoints+2 || from != 0 || to != frames-1 || most != 99 {
		t.Errorf("the line has %d points, from %v to %v and up to %v", len(line), from, to, most)
	}
}

// storeCounted writes a run whose prey is its frame's number.
func storeCounted(t *testing.T, folder string, seed, first, last int) {
	t.Helper()
	frames := "frame,frame_ms,prey\n"
	for frame := first; frame <= last; frame++ {
		frames += fmt.Sprintf("%d,1,%[1]d\n", frame)
	}
	summary := fmt.Sprintf(`{"version": 1, "complete": true, "workload": "w%d", "config": {"seed": %[1]d}, "counters": {"prey": %d}, "last_frame": %[2]d,
		"metrics": {"frame_ms": {"count": %d}}}`, seed, last, last-first+1)
	for extension, text := range map[string]string{"csv": frames, "json": summary} {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%d-%d.%s", seed, first, extension)), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAResumedPartIsNoOtherSeed(t *testing.T) {
	folder := t.TempDir()
	storeCounted(t, folder, 1, 0, 299)
	storeCounted(t, folder, 1, 300, 599)
	if page := htmlOf(t, nil, folder); !strings.Contains(page, " from frame 300") || strings.Contains(page, "its band") {
		t.Error("the parts are not drawn apart")
	}
	storeCounted(t, folder, 2, 0, 0)
	page := htmlOf(t, nil, folder)
	for _, want := range []string{" from frame 0, 2 seeds", "still going", "<td>149.5</td><td>0</td><td>299</td>"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestManyCasesAreAllDrawn(t *testing.T) {
	var folders []string
	for i := range maxOverlaid + 1 {
		folders = append(folders, t.TempDir())
		storeCounted(t, folders[i], 1, 5, 5+i)
	}
	page := htmlOf(t, nil, folders...)
	for _, want := range []string{"prey in 001, 002, 003<", "prey in 004, 005<"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

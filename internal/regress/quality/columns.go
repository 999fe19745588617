package quality

import (
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/regress/rank"
	"github.com/throng/throng/internal/regress/runs"
)

// The names of a frame's time on the GPU, the best first: Throng's, PresentMon's, Unreal's, and an engine's own.
var deviceTimeColumns = []string{columns.GPUBusy.Name(), "MsGPUBusy", "GPUBusy", "msGPUActive", "GPUTime", "gpu_time_ms", "gpu_ms", "gpu_frame_ms"}

// The patterns below take a name in small letters, with only its letters and digits.
var (
	clockName = regexp.MustCompile(`^(gpu(core)?|core|sm)(clock|freq|frequency|mhz)(mhz|ghz|hz)?$`)

	memoryName = regexp.MustCompile(`mem(ory)?|ram(used|[kmg]i?b|bytes|$)|heap|rss([kmg]i?b|bytes|$)|workingset|resident|^(device|host)bytes$|(physical|virtual|swap)used`)
	// What goes with memory, and is no amount in use.
	notInUse = regexp.MustCompile(`free|avail|budget|limit|clock|freq|hz|temp|volt|power|width|util|percent|count|time|ms$|copy|cpy|member|params?|memorysize$`)

	unitName = regexp.MustCompile(`([kmg])i?b(ytes)?$|bytes$`)
	// MangoHud gives these in GiB, and does not say so.
	inGigabytes = []string{"ramused", "gpuvramused", "swapused", "processrss"}

	notPlain = regexp.MustCompile(`[^a-z0-9]`)
)

const megabyte = 1 << 20

func plain(name string) string { return notPlain.ReplaceAllString(strings.ToLower(name), "") }

// DeviceTimeColumn is empty if the run has none.
func DeviceTimeColumn(run *runs.Run) string {
	at := slices.IndexFunc(deviceTimeColumns, func(name string) bool { return run.FramesWith(name) > 0 && !run.IsCounter(name) })
	if at < 0 {
		return ""
	}
	return deviceTimeColumns[at]
}

func (f *Figures) measureDevice(run *runs.Run) {
	for _, c := range run.Columns {
		if c.Err != nil || run.IsCounter(c.Name) || !clockName.MatchString(plain(c.Name)) {
			continue
		}
		if clocks := c.Measured(); len(clocks) > 0 {
			f.Clock = max(stat.Mean(clocks, nil), 0)
			break
		}
	}
	name := DeviceTimeColumn(run)
	if typical, err := run.Value(metric.Metric{Column: name, Statistic: metric.TypicalStatistic}); name != "" && err == nil {
		f.add(DeviceTime, typical)
	}
}

func (f *Figures) measureMemory(run *runs.Run) {
	const minValues = 10
	for _, c := range run.Columns {
		name := plain(c.Name)
		if c.Err != nil || run.IsCounter(c.Name) || !memoryName.MatchString(name) || notInUse.MatchString(name) {
			continue
		}
		if values := c.Measured(); len(values) >= minValues {
			first, last := ends(values)
			f.add(GrowthOf(c.Name), overWholeRun(rank.Median(last)-rank.Median(first))*MegabytesPerUnit(&c))
		}
	}
}

// MegabytesPerUnit needs a column of memory that has values. One that names no unit is in bytes if it is too large for megabytes.
func MegabytesPerUnit(c *runs.Column) float64 {
	const kilo = 1 << 10
	name := plain(c.Name)
	unit := unitName.FindStringSubmatch(name)
	switch {
	case slices.Contains(inGigabytes, name), unit != nil && unit[1] == "g":
		return kilo
	case unit != nil && unit[1] == "k":
		return 1.0 / kilo
	case unit != nil && unit[1] == "m", unit == nil && slices.Max(c.Measured()) < megabyte:
		return 1
	}
	return 1.0 / megabyte
}

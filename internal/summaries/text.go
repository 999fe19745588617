package summaries

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/throng/throng/internal/columns"
	"github.com/throng/throng/profiling"
)

// WriteText writes the summary for a person: percentiles, where the frame went, and what bounds it.
func (s Summary) WriteText(w io.Writer) error {
	var text strings.Builder
	s.writeDevice(&text)
	switch frames := s.metric(columns.FrameTime).Count; {
	case s.Batch != "":
		s.writeRate(&text)
	case frames == 0:
		text.WriteString("\nNo frames were recorded.\n")
	default:
		s.writeTable(&text, frames)
		s.writePhases(&text)
		fmt.Fprintf(&text, "\n%s\n", s.bound())
	}
	if s.Checksum != "" {
		fmt.Fprintf(&text, "Checksum: %s\n", s.Checksum)
	}
	if !s.Complete {
		text.WriteString("The run is incomplete.\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (s Summary) writeDevice(text *strings.Builder) {
	if s.Device.Type == HostType {
		fmt.Fprintf(text, "Device: the %s\n", s.Device.Name)
		return
	}
	fmt.Fprintf(text, "Device: %s (%s), driver %s\n", s.Device.Name, s.Device.Type, s.Device.Driver)
	if s.Device.Type == "software" {
		text.WriteString("This is a software device: its times say nothing about a GPU.\n")
	}
}

func (s Summary) writeRate(text *strings.Builder) {
	const leastWithoutDecimals = 100
	switch rate := s.Metrics.Of(RateColumn(s.Batch)).Mean; {
	case rate >= leastWithoutDecimals:
		fmt.Fprintf(text, "Speed: %.0f %s a second\n", rate, s.Batch)
	case rate > 0:
		fmt.Fprintf(text, "Speed: %.3g %s a second\n", rate, s.Batch)
	}
}

func (s Summary) metric(id columns.ID) profiling.Metric { return s.Metrics.Of(id.Name()) }

func (s Summary) writePhases(text *strings.Builder) {
	const barWidth = 30
	const leastShare = 0.0005 // less would be shown as 0.0%
	text.WriteString("\nWhere the mean frame went:\n")
	frame := s.metric(columns.FrameTime).Mean
	for _, id := range columns.Phases {
		phase := s.metric(id)
		share := phase.Mean / cmp.Or(frame, 1)
		if share < leastShare {
			continue
		}
		line := fmt.Sprintf("  %-8s %9.4f ms %5.1f%%  %s", columns.Stem(phase.Column),
			phase.Mean, 100*share, strings.Repeat("#", int(math.Round(barWidth*share))))
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// bound names the largest of three times. Waiting counts as the device's while the device is
// busy, and as sync for the rest.
func (s Summary) bound() string {
	sync := s.metric(columns.SyncTime).Mean
	host := s.metric(columns.FrameTime).Mean - sync
	busy := s.metric(columns.GPUBusy)
	if busy.Count == 0 {
		if host >= sync {
			return fmt.Sprintf("Bound by the host: host %.4f ms, device and sync %.4f ms.", host, sync)
		}
		return fmt.Sprintf("Bound by the device or by sync, which only timestamps could tell apart: host %.4f ms, those two %.4f ms.", host, sync)
	}
	sync -= min(s.metric(columns.WaitTime).Mean, busy.Mean)
	if overhead := s.metric(columns.SyncOverhead); overhead.Count == s.metric(columns.SyncTime).Count {
		sync = overhead.Mean
	}
	largest := "sync"
	switch max(host, busy.Mean, sync) {
	case host:
		largest = "the host"
	case busy.Mean:
		largest = "the device"
	}
	return fmt.Sprintf("Bound by %s: host %.4f ms, device %.4f ms, sync beyond the device's work %.4f ms.", largest, host, busy.Mean, sync)
}

package scenarios

import (
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/runner"
)

// Headings in the help.
const (
	sizeGroup     = "Size and length"
	pipelineGroup = "Pipeline"
	deviceGroup   = "Device and checks"
	outputGroup   = "Outputs"
)

const hostCopyFlag = "host-copy"

// commonSettings are those of every scenario. Their order is part of the workload hash.
func commonSettings(c *Config) []define.Setting {
	common, paths := &c.common, &c.common.Paths
	return []define.Setting{
		{Name: "frames", Value: define.OptionalInt(&c.Frames, define.AllFrames), Help: "frames to record"},
		{Name: "warmup", Value: define.Int(&c.Warmup, 0, value.MaxWhole),
			Help: "frames before those, which advance the scene and are not recorded"},
		{Name: "tick-hz", Argument: "HZ", Value: define.Number(&c.TickHz, 0.001, 1e6), Help: "frames in a second of simulated time"},

		uploadSetting(&common.Pipeline.Upload),
		{Name: hostCopyFlag, Group: pipelineGroup, Value: define.Switch(&c.HostCopy),
			Help: "keep the scene's own copy of the positions; with =false a move is written only once"},
		{Name: "in-flight", Group: pipelineGroup, Value: define.Int(&common.Pipeline.InFlight, 1, 3),
			Help: "frames in flight, 1 to 3; with 1 a frame ends when the device has finished it"},
		{Name: "readback", Group: pipelineGroup, Value: define.Int(&common.Readback, 0, value.MaxWhole),
			Help: "read the positions back once in N frames, without a stall; 0 is never"},

		{Name: "device", Group: deviceGroup, Argument: "INDEX|NAME|UUID", NoWork: true, Value: define.Text(&common.Device.Device, nil),
			Help: "the device; by default discrete, then integrated, then software"},
		{Name: "require-gpu", Group: deviceGroup, NoWork: true, Value: define.Switch(&common.Device.RequireGPU), Help: "refuse a software device"},
		{Name: "check-memory", Group: deviceGroup, NoWork: true, Value: define.Switch(&common.ChecksMemory),
			Help: "refuse a run that would need more memory than there is; with =false, try it anyway"},
		{Name: "verify", Group: deviceGroup, Value: define.Switch(&c.Verify), Help: "check the device's results against a plain host model"},
		{Name: "validate", Group: deviceGroup, Value: define.Switch(&c.Validate), Help: "run under the Khronos validation layer, with synchronization checks"},

		outputSetting("csv", &paths.CSV, "write a row for each frame; - is standard output"),
		outputSetting("json", &paths.JSON, "write the run's summary; - is standard output"),
		outputSetting("trace", &paths.Trace, "write a timeline of host and device, for Perfetto"),
		outputSetting("benchfmt", &paths.Benchfmt, "write the means in Go's benchmark format, for benchstat"),
		outputSetting("positions", &c.Positions, "write id,x,y,z of the live actors, read from the device after the last frame"),
		outputSetting("transforms", &paths.Transforms, "write each live primitive's world transform and bounds, read from the device after the last frame"),
		{Name: "buffer-csv", Group: outputGroup, Argument: "NAME=FILE,...", Value: value.NamedPaths(&paths.Buffers),
			Help: "write your own buffers as CSV, after the last frame"},
		outputSetting("capture", &paths.Capture, "save the device's buffers after the last frame, for throng inspect"),
		outputSetting("png", &paths.PNG, "draw the scene from above after the last frame"),
		outputSetting("gif", &paths.GIF, "draw the whole run from above, in about 100 pictures"),
		{Name: "renderdoc", Group: outputGroup, Argument: "FRAME", Value: value.As(value.OutputOption, define.OptionalInt(&common.RenderDocFrame, runner.Never)),
			Help: "have RenderDoc, which must have started this run, capture that frame"},
	}
}

// pictureSettings are common too, but give way to a scenario's own of the same name.
func pictureSettings(c *Config, own []define.Setting) (list []define.Setting) {
	for _, s := range c.common.View.Settings() {
		if _, isOwn := settings.Find(own, s.Name); !isOwn {
			s.Group, s.Value = outputGroup, value.As(value.OutputOption, s.Value)
			list = append(list, s)
		}
	}
	return list
}

func outputSetting(name string, path *string, help string) define.Setting {
	return define.Setting{Name: name, Group: outputGroup, Argument: "FILE", Value: value.As(value.Output, define.Text(path, nil)), Help: help}
}

func uploadSetting(into *compute.Upload) define.Setting {
	var names []string
	for u := compute.Auto; u <= compute.Direct; u++ {
		names = append(names, u.String())
	}
	return define.Setting{Name: "upload", Group: pipelineGroup, Argument: "NAME", Value: define.Choice(into, names...),
		Help: "how dirty data reaches the device: " + strings.Join(names, ", ")}
}

// sizeSettings stay together, in this order and under their own heading, whoever lists them.
var sizeSettings = []string{"actors", "primitives", "frames", "warmup", "seed", "tick-hz"}

// settings are in the order of the help, the summary and the workload hash: the scenario's own, and then the common ones.
// The size settings stand where the scenario lists the first of them, or else in front.
func (i *instance) settings() []define.Setting {
	all := slices.Concat(i.ownSettings, i.commonSettings)
	var size []define.Setting
	for _, name := range sizeSettings {
		if s, has := settings.Find(all, name); has {
			s.Group = sizeGroup
			size = append(size, s)
		}
	}
	isSize := func(s define.Setting) bool { return slices.Contains(sizeSettings, s.Name) }
	first := max(slices.IndexFunc(i.ownSettings, isSize), 0)
	others := slices.DeleteFunc(all, isSize)
	return slices.Insert(others, first, size...)
}

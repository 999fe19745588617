package scenarios

import (
	"slices"
	"strings"

	"github.com/throng/throng/compute"
	"github.com/throng/throng/internal/settings"
	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/drawing"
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
	return append([]define.Setting{
		{Name: "frames", MayChangeOnResume: true, Value: define.OptionalInt(&c.Frames, define.AllFrames), Help: "frames to record"},
		{Name: "warmup", MayChangeOnResume: true, Value: define.Int(&c.Warmup, 0, value.MaxWhole),
			Help: "frames before those, which advance the scene and are not recorded"},
		{Name: "tick-hz", Argument: "HZ", Value: define.Number(&c.TickHz, 0.001, 1e6), Help: "frames in a second of simulated time"},
		{Name: "resume", MayChangeOnResume: true, Group: sizeGroup, Value: yielding(value.Input, define.InputFile(&paths.Resume, nil)),
			Help: "go on from a file that --capture wrote, of the same scenario and shaders"},

		uploadSetting(&common.Pipeline.Upload),
		{Name: hostCopyFlag, MayChangeOnResume: true, Group: pipelineGroup, Value: define.Switch(&c.HostCopy),
			Help: "keep the scene's own copy of the positions; with =false a move is written only once"},
		{Name: "in-flight", MayChangeOnResume: true, Group: pipelineGroup, Value: define.Int(&common.Pipeline.InFlight, 1, 3),
			Help: "frames in flight, 1 to 3; with 1 a frame ends when the device has finished it"},
		{Name: "readback", MayChangeOnResume: true, Group: pipelineGroup, Value: define.Int(&common.Readback, 0, value.MaxWhole),
			Help: "read the positions back once in N frames, without a stall; 0 is never"},

		{Name: "device", Group: deviceGroup, Argument: "INDEX|NAME|UUID", NoWork: true, Value: define.Text(&common.Device.Device, nil),
			Help: "the device; by default discrete, then integrated, then software"},
		{Name: "require-gpu", Group: deviceGroup, NoWork: true, Value: define.Switch(&common.Device.RequireGPU), Help: "refuse a software device"},
		{Name: "check-memory", Group: deviceGroup, NoWork: true, Value: define.Switch(&common.ChecksMemory),
			Help: "refuse a run that would need more memory than there is; with =false, try it anyway"},
		{Name: "verify", MayChangeOnResume: true, Group: deviceGroup, Value: define.Switch(&c.Verify), Help: "check the device's results against a plain host model"},
		{Name: "validate", MayChangeOnResume: true, Group: deviceGroup, Value: define.Switch(&c.Validate), Help: "run under the Khronos validation layer, with synchronization checks"},

		outputSetting("csv", &paths.CSV, "write a row for each frame; - is standard output"),
		outputSetting("json", &paths.JSON, "write the run's summary; - is standard output"),
		outputSetting("trace", &paths.Trace, "write a timeline of host and device, for Perfetto"),
		outputSetting("benchfmt", &paths.Benchfmt, "write the means in Go's benchmark format, for benchstat"),
		outputSetting("positions", &c.Positions, "write id,x,y,z of the live actors, read from the device after the last frame"),
		outputSetting("transforms", &paths.Transforms, "write each live primitive's world transform and bounds, read from the device after the last frame"),
		{Name: "buffer-csv", Group: outputGroup, Argument: "NAME=FILE,...", Value: value.NamedPaths(&paths.Buffers),
			Help: "write your own buffers as CSV, after the last frame"},
		outputSetting("capture", &paths.Capture, "save the device's buffers after the last frame, for throng inspect and --resume"),
		{Name: "capture-every", Group: outputGroup, Value: yielding(value.OutputOption, define.Int(&paths.CaptureEvery, 0, value.MaxWhole)),
			Help: "also replace that file after every Nth frame, in one step; 0 is never"},
		outputSetting("png", &paths.PNG, "draw the scene from above after the last frame"),
		outputSetting("gif", &paths.GIF, "draw the whole run from above, in about 100 pictures"),
		{Name: "renderdoc", Group: outputGroup, Argument: "FRAME", Value: value.As(value.OutputOption, define.OptionalInt(&common.RenderDocFrame, runner.Never)),
			Help: "have RenderDoc, which must have started this run, capture that frame"},
	}, pictureSettings(&common.View)...)
}

func pictureSettings(view *drawing.View) []define.Setting {
	list := view.Settings()
	for at, s := range list {
		list[at].Group, list[at].Value = outputGroup, yielding(value.OutputOption, s.Value)
	}
	return list
}

func outputSetting(name string, path *string, help string) define.Setting {
	return define.Setting{Name: name, Group: outputGroup, Argument: "FILE", Value: value.As(value.Output, define.Text(path, nil)), Help: help}
}

// yielding is for a setting whose name a program's scenario may have had first.
func yielding(kind value.Kind, v define.Value) *value.Value {
	late := value.As(kind, v)
	late.Yields = true
	return late
}

func uploadSetting(into *compute.Upload) define.Setting {
	var names []string
	for u := compute.Auto; u <= compute.Direct; u++ {
		names = append(names, u.String())
	}
	return define.Setting{Name: "upload", MayChangeOnResume: true, Group: pipelineGroup, Argument: "NAME", Value: define.Choice(into, names...),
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

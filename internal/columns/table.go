package columns

// The standard columns, in the CSV's order. A new one goes last, with its row in the table below.
const (
	Frame ID = iota
	Actors
	Primitives
	Moved
	Upload
	FrameTime
	SimTime
	SetTime
	PackTime
	RecordTime
	SubmitTime
	WaitTime
	ReadbackTime
	OtherTime
	UpdateTime
	SyncTime
	GPUBusy // the passes come after it
	GPULatency
	WakeTime
	UploadBytes
	ReadbackBytes
	Submits
	Waits
	Dispatches
	UniformUpdates
	Derived
	Visible
	VisibleClusters
	WaitedFrame
	SyncOverhead
	GPUIdle
	DeviceBytes
	HostBytes
	Barriers
	CompileTime

	// Standard is how many there are. A recorder numbers passes, counters and scopes from here on.
	Standard
)

// lastReserved ends the names that programs may not give to a column of their own. Any later
// column yields to theirs, so that adding one breaks no program.
const lastReserved = VisibleClusters

var table = [Standard]row{
	Frame:           {name: "frame", kind: Label},
	Actors:          {name: "actors", kind: Count, traits: HostCounts},
	Primitives:      {name: "primitives", kind: Count, traits: HostCounts},
	Moved:           {name: "moved", kind: Count, traits: HostCounts | Traced},
	Upload:          {name: "upload", kind: Label},
	FrameTime:       {name: "frame_ms", kind: Time, traits: Benchmarked, parts: Phases},
	SimTime:         {name: "sim_ms", kind: Phase},
	SetTime:         {name: "set_ms", kind: Phase},
	PackTime:        {name: "pack_ms", kind: Phase},
	RecordTime:      {name: "record_ms", kind: Phase},
	SubmitTime:      {name: "submit_ms", kind: Phase},
	WaitTime:        {name: "wait_ms", kind: Phase},
	ReadbackTime:    {name: "readback_ms", kind: Phase},
	OtherTime:       {name: "other_ms", kind: Phase},
	UpdateTime:      {name: "update_ms", kind: Time, traits: Benchmarked | InHistory, parts: updatePhases},
	SyncTime:        {name: "sync_ms", kind: Time, traits: Benchmarked | InHistory, parts: syncPhases},
	GPUBusy:         {name: "gpu_busy_ms", kind: Time, traits: Benchmarked | InHistory},
	GPULatency:      {name: "gpu_latency_ms", kind: Time},
	WakeTime:        {name: "wake_ms", kind: Time},
	UploadBytes:     {name: "upload_bytes", kind: Count, traits: HostCounts | Exact | Traced | Benchmarked},
	ReadbackBytes:   {name: "readback_bytes", kind: Count, traits: HostCounts | Exact},
	Submits:         {name: "submits", kind: Count, traits: HostCounts | Exact | Benchmarked},
	Waits:           {name: "waits", kind: Count, traits: HostCounts | Exact},
	Dispatches:      {name: "dispatches", kind: Count, traits: HostCounts | Exact | Benchmarked},
	UniformUpdates:  {name: "uniform_updates", kind: Count, traits: HostCounts | Exact},
	Derived:         {name: "derived", kind: Count, traits: DeviceCounts},
	Visible:         {name: "visible", kind: Count},
	VisibleClusters: {name: "visible_clusters", kind: Count},
	WaitedFrame:     {name: "waited_frame", kind: Label},
	SyncOverhead:    {name: "sync_overhead_ms", kind: Time},
	GPUIdle:         {name: "gpu_idle_ms", kind: Time},
	DeviceBytes:     {name: "device_bytes", kind: Memory},
	HostBytes:       {name: "host_bytes", kind: Memory},
	Barriers:        {name: "barriers", kind: Count, traits: HostCounts},
	CompileTime:     {name: "compile_ms", kind: Time},
}

package gpu

// #include "native.h"
import "C"

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

const (
	calibratedTimestamps = "VK_EXT_calibrated_timestamps"
	driverProperties     = "VK_KHR_driver_properties"
	memoryBudget         = "VK_EXT_memory_budget"
	portabilitySubset    = "VK_KHR_portability_subset"
)

// A physical is all that we learn of a device before opening it.
type physical struct {
	info          Info
	handle        unsafe.Pointer
	family        uint32   // of the compute queue
	extensions    []string // to enable
	memoryTypes   []memoryFlags
	heapOf        []int // by memory type
	heapBytes     []int
	hasBudget     bool
	hasStatistics bool
	hostDomain    C.u32 // of the calibrated clock
	maxBindings   int
	maxAllocation int // bytes
	maxGroups     int // along x
	ticks         tickScale
	cacheHeader   []byte
}

func infos(found []physical) []Info {
	list := make([]Info, len(found))
	for i, p := range found {
		list[i] = p.info
	}
	return list
}

func (in *instance) discover() ([]physical, error) {
	const call = "vkEnumeratePhysicalDevices"
	var count uint32
	result := vulkan.EnumeratePhysicalDevices(vulkan.Instance(in.handle), &count, nil)
	// The loader fails this way when it has drivers but none of them finds its hardware.
	if result == vulkan.ErrorInitializationFailed || result == vulkan.Success && count == 0 {
		return nil, fmt.Errorf("%w: no driver found a device: %s", ErrNoDevice, driverAdvice)
	}
	if err := check(call, result); err != nil {
		return nil, err
	}
	handles := make([]vulkan.PhysicalDevice, count)
	if err := check(call, vulkan.EnumeratePhysicalDevices(vulkan.Instance(in.handle), &count, handles)); err != nil {
		return nil, err
	}
	found := make([]physical, count)
	for i := range found {
		found[i] = physical{info: Info{Index: i}, handle: unsafe.Pointer(handles[i])}
		if err := found[i].inspect(in); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (p *physical) inspect(in *instance) error {
	if version := p.readProperties(); version < vulkan.MakeVersion(1, 1, 0) {
		p.info.Unusable = "has only Vulkan 1.0, and Throng needs 1.1"
		return nil
	}
	available, err := listExtensions(p.handle)
	if err != nil {
		return err
	}
	p.readIdentity(slices.Contains(available, driverProperties))
	p.readAllocationLimit()
	p.readQueues()
	p.readMemoryTypes()
	if slices.Contains(available, portabilitySubset) {
		p.extensions = append(p.extensions, portabilitySubset)
	}
	p.hasStatistics = slices.Contains(available, executableProperties)
	if p.hasBudget = slices.Contains(available, memoryBudget); p.hasBudget {
		p.extensions = append(p.extensions, memoryBudget)
	}
	if p.info.Timestamps && slices.Contains(available, calibratedTimestamps) {
		p.hostDomain = C.th_host_domain(in.handle, p.handle)
	}
	if p.info.CalibratedClock = p.hostDomain != C.TIME_DOMAIN_DEVICE_EXT; p.info.CalibratedClock {
		p.extensions = append(p.extensions, calibratedTimestamps)
	}
	return nil
}

func (p *physical) readProperties() (apiVersion uint32) {
	var properties vulkan.PhysicalDeviceProperties
	vulkan.GetPhysicalDeviceProperties(vulkan.PhysicalDevice(p.handle), &properties)
	defer properties.Free()
	properties.Deref()
	properties.Limits.Deref()

	p.info.Name = vulkan.ToString(properties.DeviceName[:])
	p.info.Type = deviceType(properties.DeviceType)
	p.info.Driver = fmt.Sprintf("version %#x", properties.DriverVersion)
	p.info.MaxBindingBytes = int(properties.Limits.MaxStorageBufferRange)
	p.maxBindings = int(min(properties.Limits.MaxPerStageDescriptorStorageBuffers, C.MAX_BINDINGS))
	p.maxGroups = int(min(properties.Limits.MaxComputeWorkGroupCount[0], math.MaxInt32))
	p.ticks.nanos = float64(properties.Limits.TimestampPeriod)
	p.cacheHeader = cacheHeader(properties.VendorID, properties.DeviceID, properties.PipelineCacheUUID)
	return properties.ApiVersion
}

// readAllocationLimit may lower the limit on a binding, as each buffer is an allocation of its own.
func (p *physical) readAllocationLimit() {
	p.maxAllocation = int(min(C.th_max_allocation(p.handle), math.MaxInt64))
	p.info.BindingLimit = "maxStorageBufferRange"
	if p.maxAllocation < p.info.MaxBindingBytes {
		p.info.MaxBindingBytes, p.info.BindingLimit = p.maxAllocation, "maxMemoryAllocationSize"
	}
}

func deviceType(t vulkan.PhysicalDeviceType) DeviceType {
	switch t {
	case vulkan.PhysicalDeviceTypeDiscreteGpu:
		return Discrete
	case vulkan.PhysicalDeviceTypeIntegratedGpu:
		return Integrated
	case vulkan.PhysicalDeviceTypeVirtualGpu:
		return Virtual
	case vulkan.PhysicalDeviceTypeCpu:
		return Software
	default:
		return Other
	}
}

func (p *physical) readIdentity(hasDriverProperties bool) {
	var identity C.ThIdentity
	if hasDriverProperties {
		C.th_identity(p.handle, 1, &identity)
		p.info.Driver = strings.TrimSpace(C.GoString(&identity.driverName[0]) + " " + C.GoString(&identity.driverInfo[0]))
	} else {
		C.th_identity(p.handle, 0, &identity)
	}
	u := C.GoBytes(unsafe.Pointer(&identity.uuid), C.int(len(identity.uuid)))
	p.info.UUID = fmt.Sprintf("%x-%x-%x-%x-%x", u[:4], u[4:6], u[6:8], u[8:10], u[10:])
}

func (p *physical) queueFamilies() []C.ThQueueFamilyProperties {
	var families [32]C.ThQueueFamilyProperties
	count := C.u32(len(families))
	C.th_queue_families(p.handle, &count, &families[0])
	return families[:count]
}

func computes(family C.ThQueueFamilyProperties) bool {
	return family.queueFlags&C.u32(vulkan.QueueComputeBit) != 0
}

// readQueues takes the first compute family, or a later one if only that has timestamps.
func (p *physical) readQueues() {
	found := false
	for i, family := range p.queueFamilies() {
		if computes(family) && (!found || p.ticks.bits == 0 && family.timestampValidBits > 0) {
			found, p.family, p.ticks.bits = true, uint32(i), uint(family.timestampValidBits)
		}
	}
	p.info.Timestamps = p.ticks.bits > 0
	if !found {
		p.info.Unusable = "has no compute queue"
	}
}

func (p *physical) readMemoryTypes() {
	var memory C.ThPhysicalDeviceMemoryProperties
	C.th_memory_properties(p.handle, &memory)
	for _, heap := range memory.memoryHeaps[:memory.memoryHeapCount] {
		p.heapBytes = append(p.heapBytes, int(heap.size))
	}
	for _, t := range memory.memoryTypes[:memory.memoryTypeCount] {
		p.memoryTypes = append(p.memoryTypes, memoryFlags(t.propertyFlags))
		p.heapOf = append(p.heapOf, int(t.heapIndex))
		if memoryFlags(t.propertyFlags)&deviceLocal != 0 {
			p.info.MemoryBytes = max(p.info.MemoryBytes, int(memory.memoryHeaps[t.heapIndex].size))
		}
	}
	p.info.SharedMemory = len(SharedMemory.candidates(p.memoryTypes, math.MaxUint32)) > 0
}

package main

/*
#cgo linux LDFLAGS: -ldl
#ifdef _WIN32
#include <windows.h>
static void *entry(void) {
  HMODULE loader = LoadLibraryA("vulkan-1.dll");
  return loader ? (void *)GetProcAddress(loader, "vkGetInstanceProcAddr") : 0;
}
#else
#include <dlfcn.h>
static void *entry(void) {
  void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
  return loader ? dlsym(loader, "vkGetInstanceProcAddr") : 0;
}
#endif
*/
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/vulkan-go/vulkan"

	"github.com/throng/throng/vk"
)

// An engine is ordinary Vulkan: nothing in this file or in target.go is special to Throng.
type engine struct {
	instance vulkan.Instance
	physical vulkan.PhysicalDevice
	device   vulkan.Device
	queue    vulkan.Queue
	family   uint32

	target
	slots [inFlight]slot

	err     error // the first failure, or a validation message
	cleanUp []func()
}

func (e *engine) ok(call string, result vulkan.Result) bool {
	if e.err == nil && result != vulkan.Success {
		e.err = fmt.Errorf("%s: %w", call, vulkan.Error(result))
	}
	return e.err == nil
}

// create makes an object with one of the vkCreate calls, and destroys it when the engine closes.
func create[Info, Handle any](
	e *engine,
	construct func(vulkan.Device, *Info, *vulkan.AllocationCallbacks, *Handle) vulkan.Result,
	destroy func(vulkan.Device, Handle, *vulkan.AllocationCallbacks),
	info Info,
) Handle {
	handle := new(Handle)
	if e.err == nil && e.ok(fmt.Sprintf("%T", info), construct(e.device, &info, nil, handle)) {
		e.cleanUp = append(e.cleanUp, func() { destroy(e.device, *handle, nil) })
	}
	return *handle
}

// newEngine returns an engine to close even if there is an error.
func newEngine(validate bool) (*engine, error) {
	e := new(engine)
	entry := C.entry()
	if entry == nil {
		return e, errors.New("there is no Vulkan loader: install libvulkan1")
	}
	vulkan.SetGetInstanceProcAddr(entry)
	e.err = vulkan.Init()
	for _, step := range []func(){func() { e.createInstance(validate) }, e.createDevice, e.createTarget, e.createSlots} {
		if e.err == nil {
			step()
		}
	}
	return e, e.err
}

func (e *engine) createInstance(validate bool) {
	info := vulkan.InstanceCreateInfo{
		SType:            vulkan.StructureTypeInstanceCreateInfo,
		PApplicationInfo: &vulkan.ApplicationInfo{SType: vulkan.StructureTypeApplicationInfo, ApiVersion: vulkan.MakeVersion(1, 1, 0)},
	}
	if validate {
		info.EnabledLayerCount, info.PpEnabledLayerNames = 1, []string{"VK_LAYER_KHRONOS_validation\x00"}
		info.EnabledExtensionCount, info.PpEnabledExtensionNames = 1, []string{"VK_EXT_debug_report\x00"}
	}
	var instance vulkan.Instance
	if !e.ok("vkCreateInstance", vulkan.CreateInstance(&info, nil, &instance)) {
		return
	}
	e.instance, e.err = instance, vulkan.InitInstance(instance)
	e.cleanUp = append(e.cleanUp, func() { vulkan.DestroyInstance(instance, nil) })
	if !validate {
		return
	}
	var callback vulkan.DebugReportCallback
	e.ok("vkCreateDebugReportCallbackEXT", vulkan.CreateDebugReportCallback(instance, &vulkan.DebugReportCallbackCreateInfo{
		SType: vulkan.StructureTypeDebugReportCallbackCreateInfo,
		Flags: vulkan.DebugReportFlags(vulkan.DebugReportErrorBit),
		PfnCallback: func(_ vulkan.DebugReportFlags, _ vulkan.DebugReportObjectType, _ uint64, _ uint, _ int32, _, message string, _ unsafe.Pointer) vulkan.Bool32 {
			e.err = errors.Join(e.err, fmt.Errorf("validation: %s", message))
			return vulkan.False
		},
	}, nil, &callback))
	e.cleanUp = append(e.cleanUp, func() { vulkan.DestroyDebugReportCallback(instance, callback, nil) })
}

func (e *engine) createDevice() {
	count, physical := uint32(1), make([]vulkan.PhysicalDevice, 1)
	if vulkan.EnumeratePhysicalDevices(e.instance, &count, physical) < 0 || count == 0 {
		e.err = vk.ErrNoDevice
		return
	}
	e.physical = physical[0]
	families := make([]vulkan.QueueFamilyProperties, 16)
	count = uint32(len(families))
	vulkan.GetPhysicalDeviceQueueFamilyProperties(e.physical, &count, families)
	family := slices.IndexFunc(families[:count], func(f vulkan.QueueFamilyProperties) bool {
		const both = vulkan.QueueFlags(vulkan.QueueGraphicsBit | vulkan.QueueComputeBit)
		f.Deref()
		return f.QueueFlags&both == both
	})
	if family < 0 {
		e.err = errors.New("the first device has no queue for both graphics and compute")
		return
	}
	e.family = uint32(family)

	var device vulkan.Device
	if !e.ok("vkCreateDevice", vulkan.CreateDevice(e.physical, &vulkan.DeviceCreateInfo{
		SType:                vulkan.StructureTypeDeviceCreateInfo,
		QueueCreateInfoCount: 1,
		PQueueCreateInfos: []vulkan.DeviceQueueCreateInfo{{
			SType: vulkan.StructureTypeDeviceQueueCreateInfo, QueueFamilyIndex: e.family, QueueCount: 1, PQueuePriorities: []float32{1},
		}},
		// Each draw starts at its own place in the visible list, and no shader can write past a buffer.
		PEnabledFeatures: []vulkan.PhysicalDeviceFeatures{{DrawIndirectFirstInstance: vulkan.True, RobustBufferAccess: vulkan.True}},
	}, nil, &device)) {
		return
	}
	var queue vulkan.Queue
	vulkan.GetDeviceQueue(device, e.family, 0, &queue)
	e.device, e.queue = device, queue
	e.cleanUp = append(e.cleanUp, func() { vulkan.DestroyDevice(device, nil) })
}

func (e *engine) host() vk.Host {
	return vk.Host{
		Instance: unsafe.Pointer(e.instance), PhysicalDevice: unsafe.Pointer(e.physical),
		Device: unsafe.Pointer(e.device), Queue: unsafe.Pointer(e.queue), QueueFamily: e.family,
	}
}

func (e *engine) allocate(needs *vulkan.MemoryRequirements, flags vulkan.MemoryPropertyFlagBits) vulkan.DeviceMemory {
	var memory vulkan.PhysicalDeviceMemoryProperties
	vulkan.GetPhysicalDeviceMemoryProperties(e.physical, &memory)
	memory.Deref()
	needs.Deref()
	info := vulkan.MemoryAllocateInfo{SType: vulkan.StructureTypeMemoryAllocateInfo, AllocationSize: needs.Size}
	for i, t := range slices.Backward(memory.MemoryTypes[:memory.MemoryTypeCount]) {
		if t.Deref(); needs.MemoryTypeBits>>i&1 != 0 && vulkan.MemoryPropertyFlagBits(t.PropertyFlags)&flags == flags {
			info.MemoryTypeIndex = uint32(i)
		}
	}
	return create(e, vulkan.AllocateMemory, vulkan.FreeMemory, info)
}

func (e *engine) mappedBuffer(bytes int, usage vulkan.BufferUsageFlagBits) (vulkan.Buffer, []byte) {
	buffer := create(e, vulkan.CreateBuffer, vulkan.DestroyBuffer, vulkan.BufferCreateInfo{
		SType: vulkan.StructureTypeBufferCreateInfo, Size: vulkan.DeviceSize(bytes), Usage: vulkan.BufferUsageFlags(usage),
	})
	if e.err != nil {
		return buffer, nil
	}
	var needs vulkan.MemoryRequirements
	vulkan.GetBufferMemoryRequirements(e.device, buffer, &needs)
	memory := e.allocate(&needs, vulkan.MemoryPropertyHostVisibleBit|vulkan.MemoryPropertyHostCoherentBit)
	var data unsafe.Pointer
	if e.err != nil || !e.ok("vkBindBufferMemory", vulkan.BindBufferMemory(e.device, buffer, memory, 0)) ||
		!e.ok("vkMapMemory", vulkan.MapMemory(e.device, memory, 0, vulkan.DeviceSize(bytes), 0, &data)) {
		return buffer, nil
	}
	return buffer, unsafe.Slice((*byte)(data), bytes)
}

func (e *engine) close() error {
	if e.device != nil {
		vulkan.DeviceWaitIdle(e.device)
	}
	for _, cleanUp := range slices.Backward(e.cleanUp) {
		cleanUp()
	}
	return e.err
}

package main

// #include "boundary.h"
import "C"

import (
	"errors"
	"math"
	"time"
	"unsafe"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/vk"
)

type device struct {
	*vk.Device
	isAdopted bool
}

var devices = &handles.Table[device]{Kind: "device"}

//export goOpenDevice
func goOpenDevice(desc *C.throng_device_desc, out *C.throng_device) C.th_result {
	return open(devices, out, handles.None, func() (device, error) {
		if err := foreign.CheckInput("desc", desc); err != nil {
			return device{}, err
		}
		if err := checkFlags(desc.flags, C.THRONG_DEVICE_REQUIRE_GPU|C.THRONG_DEVICE_VALIDATE); err != nil {
			return device{}, err
		}
		const longestTimeout = math.MaxInt32 // in ms, about 25 days; UINT64_MAX would overflow
		opened, err := vk.Open(vk.Options{
			Device:     C.GoString(desc.name),
			RequireGPU: desc.flags&C.THRONG_DEVICE_REQUIRE_GPU != 0,
			Validate:   desc.flags&C.THRONG_DEVICE_VALIDATE != 0,
			Timeout:    time.Duration(min(desc.timeout_ms, longestTimeout)) * time.Millisecond,
		})
		return device{Device: opened}, err
	})
}

//export goAdoptDevice
func goAdoptDevice(host *C.throng_host, out *C.throng_device) C.th_result {
	return open(devices, out, handles.None, func() (device, error) {
		if err := checkHost(host); err != nil {
			return device{}, err
		}
		adopted, err := vk.Adopt(vk.Host{
			Instance: host.instance, PhysicalDevice: host.physical_device, Device: host.device, Queue: host.queue,
			QueueFamily: uint32(min(host.queue_family, math.MaxUint32)),
			DebugUtils:  host.flags&C.THRONG_HOST_DEBUG_UTILS != 0,
		})
		return device{adopted, true}, err
	})
}

func checkHost(host *C.throng_host) error {
	if err := foreign.CheckInput("host", host); err != nil {
		return err
	}
	if host.instance == nil || host.physical_device == nil || host.device == nil || host.queue == nil {
		return foreign.Null("the host's instance, physical_device, device or queue")
	}
	return checkFlags(host.flags, C.THRONG_HOST_DEBUG_UTILS)
}

var deviceTypes = map[vk.DeviceType]C.uint32_t{
	vk.Discrete: C.THRONG_DISCRETE, vk.Integrated: C.THRONG_INTEGRATED, vk.Virtual: C.THRONG_VIRTUAL, vk.Other: C.THRONG_OTHER, vk.Software: C.THRONG_SOFTWARE,
}

//export goDeviceInfo
func goDeviceInfo(handle C.throng_device, out *C.throng_device_info) C.th_result {
	return with(devices, handle.handle, func(d device) error {
		if err := foreign.ClearOutput("info", out); err != nil {
			return err
		}
		info := d.Info()
		out._type, out.memory_bytes = deviceTypes[info.Type], C.uint64_t(info.MemoryBytes)
		copyText(out.name[:], info.Name)
		copyText(out.driver[:], info.Driver)
		return nil
	})
}

// copyText leaves the last byte as it is, which is zero.
func copyText(to []C.char, text string) {
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&to[0])), len(to)-1), text)
}

//export goCloseDevice
func goCloseDevice(handle C.throng_device) C.th_result {
	return with(devices, handle.handle, func(d device) error {
		err := d.Close()
		if err == nil || errors.Is(err, vk.ErrValidation) { // which comes once it is closed
			devices.Remove(uint64(handle.handle))
		}
		return err
	})
}

package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var globalMemoryStatus = windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")

// Limits lists those that the system makes known.
func Limits() []Limit {
	var status struct { // MEMORYSTATUSEX
		length, _       uint32
		_               [3]uint64
		availableCommit uint64
		_               [3]uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	if ok, _, _ := globalMemoryStatus.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return nil
	}
	return []Limit{{Name: "this machine", Room: int(status.availableCommit)}}
}

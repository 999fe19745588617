package clock

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Go's own clock moves only with the system's timer here, in steps of up to 15 ms.
var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter").Addr()
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())

	epoch, epochCount = time.Now(), query(counter)
)

func query(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value))) // neither can fail since Windows XP
	return value
}

func now() time.Time {
	count := query(counter) - epochCount
	return epoch.Add(time.Duration(count/frequency)*time.Second + time.Duration(count%frequency)*time.Second/time.Duration(frequency))
}

func since(t time.Time) time.Duration { return now().Sub(t) }

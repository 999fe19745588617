package parallel

import "syscall"

// YieldThread offers the core to any other thread that is ready to run there.
func YieldThread() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }

//go:build unix

package memory

import (
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// Limits lists those that the system makes known.
func Limits() (limits []Limit) {
	const own, machine = "/proc/self/status", "/proc/meminfo"
	if available := bytesIn(machine, "MemAvailable"); available > 0 {
		limits = append(limits, Limit{Name: "this machine", Room: available + bytesIn(machine, "SwapFree")})
	}
	if limit, err := memlimit.FromCgroup(); err == nil && limit < math.MaxInt {
		limits = append(limits, Limit{Name: "the container's limit", Room: int(limit) - bytesIn(own, "RssAnon")})
	}
	for _, resource := range []struct {
		id         int
		name, used string
	}{{unix.RLIMIT_DATA, "the limit on data (ulimit -d)", "VmData"}, {unix.RLIMIT_AS, "the limit on address space (ulimit -v)", "VmSize"}} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource.id, &limit) == nil && limit.Cur < math.MaxInt {
			limits = append(limits, Limit{resource.name, int(limit.Cur) - bytesIn(own, resource.used), resource.id == unix.RLIMIT_DATA})
		}
	}
	return limits
}

// bytesIn reads a line such as "VmData: 1024 kB". It is 0 where there is none.
func bytesIn(path, key string) int {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == key+":" {
			kilobytes, _ := strconv.Atoi(fields[1])
			return kilobytes << 10
		}
	}
	return 0
}

package child

import (
	"crypto/rand"
	"fmt"
	"io"
	"os/exec"
	"syscall"
)

// A watchdog ends the runs' processes and removes their scratch folder when this process ends, even
// by SIGKILL. It is a shell, since a library cannot start its own program, and it learns of the end
// when its input closes. Where there is no shell it does nothing.
type watchdog struct {
	mark  string // in each run's environment, by which Linux shows descendants that have left its group
	shell *exec.Cmd
	input io.WriteCloser
}

const noGroup = 0

const watchScript = `trap '' HUP INT TERM
group=0
while read -r next; do group=$next; done
[ "$group" = 0 ] || kill -KILL "-$group"
for round in 1 2 3; do
  marked=$(grep -lF "$1" /proc/[0-9]*/environ)
  [ -n "$marked" ] || break
  for file in $marked; do file=${file#/proc/}; kill -KILL "${file%/environ}"; done
done
rm -rf "$2"`

func startWatchdog(scratch string) *watchdog {
	w := &watchdog{mark: "THRONG_RUNNER_" + rand.Text() + "=1"}
	w.shell = exec.Command("/bin/sh", "-c", watchScript, "throng-watchdog", w.mark, scratch)
	w.shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of the way of a signal to our group
	if input, err := w.shell.StdinPipe(); err == nil && w.shell.Start() == nil {
		w.input = input
	}
	return w
}

// watch names the process group of the run under way.
func (w *watchdog) watch(group int) {
	if w.input != nil {
		fmt.Fprintln(w.input, group)
	}
}

func (w *watchdog) close() {
	if w.input != nil {
		_, _ = w.input.Close(), w.shell.Wait() // the runner removes the folder too, and reports that
	}
}

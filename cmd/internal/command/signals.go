package command

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/throng/throng/internal/output"
)

// closingTime bounds the wait for a long frame, or for a pipe that nobody reads.
const closingTime = 5 * time.Second

// UntilSignal ends the program at the first signal, unless it is writing results. Then it ends the
// context, so that those are closed well. A second signal kills.
func UntilSignal() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	if signal.Notify(signals, os.Interrupt, syscall.SIGTERM); !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		if signal.Stop(signals); output.Abandon() {
			exitOnSignal()
		}
		cancel()
		time.AfterFunc(closingTime, exitOnSignal)
	}()
	return ctx
}

func exitOnSignal() {
	fmt.Fprintln(os.Stderr, "throng: interrupted")
	os.Exit(exitInterrupted)
}

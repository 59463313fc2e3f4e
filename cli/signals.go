//go:build !js

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// heedSignals ends e.ctx on Ctrl-C or SIGTERM, until stop is called. One more signal then ends the process at once.
func (e *env) heedSignals() (stop func()) {
	e.ctx, stop = context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer stop()
		defer signal.Stop(signals)
		for {
			select {
			case <-e.ctx.Done():
				return
			case caught := <-signals:
				gently := e.onTerminate.Swap(nil)
				if caught != syscall.SIGTERM || gently == nil {
					return
				}
				(*gently)()
			}
		}
	}()
	return stop
}

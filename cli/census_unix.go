//go:build unix

package cli

import (
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
)

// offerCensus logs the live heap and the goroutines on each SIGUSR1, until stop is called.
func offerCensus(log *slog.Logger) (stop func()) {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR1)
	var answering sync.WaitGroup
	answering.Go(func() {
		for range asked {
			// What a sync.Pool holds outlives one collection.
			runtime.GC()
			runtime.GC()
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			log.Info("census", "heap", memory.HeapAlloc, "goroutines", runtime.NumGoroutine())
		}
	})
	return func() {
		signal.Stop(asked)
		close(asked)
		answering.Wait()
	}
}

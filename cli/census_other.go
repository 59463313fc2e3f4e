//go:build !unix && !js

package cli

import "log/slog"

// offerCensus does nothing on a system that has no SIGUSR1.
func offerCensus(*slog.Logger) (stop func()) { return func() {} }

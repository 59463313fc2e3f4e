// Package wait has a sleep that a context can end.
package wait

import (
	"context"
	"time"
)

// For reports false if ctx is done before d has passed.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

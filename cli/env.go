//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/internal/source"
)

// redrawInterval keeps a progress bar from costing more than the work it shows.
const redrawInterval = 100 * time.Millisecond

// An env is what a command runs with.
type env struct {
	ctx            context.Context                    // done on Ctrl-C or SIGTERM
	onTerminate    atomic.Pointer[context.CancelFunc] // if set, is called for the next SIGTERM instead
	games          []*sametick.Game
	stdout, stderr io.Writer
	program        *kong.Application  // the commands and their flags, once they are parsed
	shareLog       func(*slog.Logger) // if set, gives serve's log to libraries and games
	carriedPage    string             // what the build command put inside the program, if that made it
	findProject    func(context.Context) (p source.Program, isOwn bool, err error)
	buildPage      func(context.Context, []*sametick.Game, func(step string)) (http.Handler, error)
	exportPage     func(context.Context, []*sametick.Game, page.Static, func(step string)) (page.Written, error)
}

var errInterrupted = errors.New("interrupted before the run was over")

// game returns the game that --game names, or else the first.
func (e *env) game(name string) (*sametick.Game, error) {
	game, err := catalog.Find(e.games, cmp.Or(name, e.games[0].Name()))
	if err != nil {
		return nil, fmt.Errorf("--game: %w", err)
	}
	return game, nil
}

// step names a step of building the page.
func (e *env) step(name string) { fmt.Fprintf(e.stderr, "%s…\n", name) }

func checkSeconds(seconds float64, most int) error {
	if seconds > 0 && seconds <= float64(most) {
		return nil
	}
	return fmt.Errorf("--seconds must be above 0 and at most %d", most)
}

// progress shows a bar on standard error if that is a terminal. Finish erases it.
func (e *env) progress(label string, total int) (set func(int), finish func()) {
	if file, ok := e.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(int) {}, func() {}
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(e.stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(redrawInterval),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to stop.
	return func(done int) { _ = bar.Set(done) }, func() { _ = bar.Finish() }
}

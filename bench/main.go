// Bench measures Sametick beside Colyseus on the swarm, and beside a server that
// does no game work. All are real processes with real clients on loopback.
// docs/performance.md has its flags and what it checks.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/sametick/sametick/remote"
)

// maxSeconds keeps a mistyped --seconds from running for days.
const maxSeconds = 3600

type flags struct {
	Rounds      int     `default:"3" help:"How many times each server is measured."`
	Seconds     float64 `default:"8" help:"How long each measurement is."`
	Workload    string  `placeholder:"NAME" help:"Run only one: small, crowd or mobs."`
	SVG         string  `name:"svg" placeholder:"FILE" default:"test-output/performance.svg" help:"Where to draw the plot (default: ${default})."`
	JSON        string  `name:"json" placeholder:"FILE" default:"test-output/performance.json" help:"Where to write every trial (default: ${default})."`
	Profile     string  `placeholder:"DIR" help:"Write CPU profiles of Sametick's server here, from trials of their own."`
	SparseInput bool    `help:"Have Colyseus's clients send input only when it changes, which gives up its prediction."`
}

// Validate is called by the parser.
func (f *flags) Validate() error {
	if f.Rounds < 1 || !(f.Seconds >= 1 && f.Seconds <= maxSeconds) {
		return fmt.Errorf("--rounds must be at least 1, and --seconds from 1 to %d", maxSeconds)
	}
	_, err := pick(f.Workload)
	return err
}

func main() {
	var f flags
	parsed := kong.Parse(&f, kong.Name("bench"), kong.Description("Measure Sametick beside Colyseus, and beside a server that does no game work."))
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") // At worst there is a warning.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := f.run(ctx)
	if ctx.Err() != nil {
		err = errors.New("interrupted before the run was over")
	}
	stop()
	parsed.FatalIfErrorf(err)
}

func (f *flags) run(ctx context.Context) error {
	machine, err := describeMachine()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "sametick-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }() // The system clears what is left.
	k := &kit{length: time.Duration(f.Seconds * float64(time.Second)), sparseInput: f.SparseInput}
	if err := k.prepare(ctx, folder); err != nil {
		return err
	}

	r := report{Machine: machine, Versions: k.versions, Rounds: f.Rounds, Seconds: f.Seconds, SparseInput: f.SparseInput}
	chosen, _ := pick(f.Workload) // It was validated.
	for _, w := range chosen {
		o := newOutcome(w)
		r.Outcomes = append(r.Outcomes, o)
		if err := k.verifyAll(ctx, o); err != nil {
			return err
		}
	}
	for round := range f.Rounds {
		fmt.Fprintf(os.Stderr, "Round %d of %d\n", round+1, f.Rounds)
		for _, o := range r.Outcomes {
			if err := k.round(ctx, o, round); err != nil {
				return err
			}
		}
	}
	r.print(os.Stdout)
	trials, err := json.MarshalIndent(r, "", "  ")
	if err := errors.Join(err, save(f.JSON, trials), save(f.SVG, r.plot())); err != nil || f.Profile == "" {
		return err
	}
	return k.profile(ctx, chosen, f.Profile)
}

func save(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Writing", path)
	return os.WriteFile(path, content, 0o666)
}

// transports returns those over which Sametick and the floor run a workload.
func (w workload) transports() []remote.Transport {
	if w.overFloor > 0 {
		return []remote.Transport{remote.WebSocket, remote.WebTransport}
	}
	return []remote.Transport{remote.WebSocket}
}

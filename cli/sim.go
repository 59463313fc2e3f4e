//go:build !js

package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/simoption"
	"github.com/sametick/sametick/netsim"
)

const (
	usualSimSeconds = 30
	// maxSimSeconds, a week, is far more than anyone waits for.
	maxSimSeconds = 7 * 24 * 60 * 60
)

type simCommand struct {
	Game       string            `placeholder:"NAME" help:"The game to play (default: the first)."`
	Players    int               `default:"4" help:"How many bots play."`
	Seconds    *float64          `placeholder:"30" help:"How much virtual time to measure, once all are playing (default: 30, after any --host-leaves)."`
	Seed       uint64            `default:"1" help:"Picks the random numbers of the world, the bots and the network."`
	Set        map[string]string `mapsep:"none" placeholder:"KEY=VALUE" help:"A setting of the room. May be repeated."`
	RTT        time.Duration     `name:"rtt" placeholder:"150ms" help:"The round trip, split evenly between the directions."`
	Jitter     time.Duration     `placeholder:"20ms" help:"The most added to, or taken from, each packet's delay."`
	Loss       float64           `placeholder:"0.05" help:"The share of packets dropped, each way."`
	Bandwidth  int               `placeholder:"BYTES" help:"Bytes a second each way, behind a bounded queue."`
	Trace      string            `placeholder:"FILE" help:"The saved output of ping, or a CSV of time_ms,delay_ms[,loss]. It replaces --rtt and --loss."`
	Ordered    bool              `help:"Behave as a WebSocket: a lost packet comes late, and holds up the rest."`
	HostLeaves *time.Duration    `placeholder:"30s" help:"Have a player host the room, and vanish at this time."`
	Record     string            `placeholder:"FILE" variable:"SAMETICK_SIM_RECORD" help:"Write a replay of the match into a new file."`
	Explain    bool              `help:"Say why each correction happened and what became of each shot, and split the bytes by field."`
	JSON       bool              `name:"json" help:"Print one JSON object instead of a table."`
}

// Validate is called by the parser.
func (c *simCommand) Validate() error {
	if c.Players < 1 {
		return errors.New("--players must be at least 1")
	}
	if err := checkSeconds(c.seconds(), maxSimSeconds); err != nil || c.HostLeaves == nil {
		return err
	}
	switch {
	case c.Players < 2:
		return errors.New("--host-leaves needs someone to take over: use --players 2 or more")
	case *c.HostLeaves <= 0:
		return errors.New("--host-leaves must be above 0, such as 30s")
	case c.HostLeaves.Seconds() > c.seconds():
		return fmt.Errorf("--host-leaves %v is after the end of the run: raise --seconds, or leave it out", *c.HostLeaves)
	}
	return nil
}

func (c *simCommand) seconds() float64 {
	switch {
	case c.Seconds != nil:
		return *c.Seconds
	case c.HostLeaves != nil:
		return max(c.HostLeaves.Seconds(), 0) + usualSimSeconds
	}
	return usualSimSeconds
}

func (c *simCommand) Run(e *env) error {
	game, err := e.game(c.Game)
	if err != nil {
		return err
	}
	if _, err := core.GameOf(game).ParseSettings(c.Set); err != nil {
		return fmt.Errorf("--set: %w", err)
	}
	if err := (server.Config{Game: game, Seats: c.Players}).Check(); err != nil {
		return fmt.Errorf("--players: %w", err)
	}
	network := netsim.Network{RTT: c.RTT, Jitter: c.Jitter, Loss: c.Loss, Bandwidth: c.Bandwidth, Ordered: c.Ordered}
	if c.Trace != "" {
		if network.Trace, err = readTrace(c.Trace); err != nil {
			return fmt.Errorf("--trace %s: %w", c.Trace, err)
		}
	}
	options := []netsim.Option{netsim.Bots(c.Players), netsim.Seed(c.Seed), netsim.Over(network)}
	if c.HostLeaves != nil {
		options = append(options, netsim.HostLeaves(*c.HostLeaves))
	}
	for name, value := range c.Set {
		options = append(options, netsim.Set(name, value))
	}
	explained := c.explanation(e.stdout)
	if explained != nil {
		options = append(options, netsim.EachFrame(explained.frame))
	}
	finishRecording, err := recordSim(c.Record, &options)
	if err != nil {
		return err
	}

	set, finish := func(int) {}, func() {}
	if explained == nil || c.JSON { // Otherwise the records show how far it has come.
		set, finish = e.progress("Simulating", int(math.Ceil(c.seconds())))
	}
	report, err := netsim.Simulate(game, time.Duration(c.seconds()*float64(time.Second)), func(done time.Duration) error {
		if set(int(done.Seconds())); e.ctx.Err() != nil {
			return errInterrupted
		}
		return nil
	}, options...)
	finish()
	if err == nil && explained != nil {
		err = explained.printWith(e.stdout, report, c.seconds())
	} else if err == nil {
		err = printReport(e.stdout, report, c.JSON)
	}
	return errors.Join(withFlag(err), finishRecording())
}

// withFlag names the flag whose value the simulator refused, since that knows nothing of flags.
func withFlag(err error) error {
	if refused, ok := errors.AsType[*simoption.RangeError](err); ok {
		return fmt.Errorf("--%s: %w", strings.ToLower(refused.Field), err)
	}
	return err
}

func (c *simCommand) explanation(stdout io.Writer) *explanation {
	switch {
	case !c.Explain:
		return nil
	case c.JSON:
		return newExplanation(nil)
	}
	return newExplanation(stdout)
}

func readTrace(name string) (*netsim.Trace, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%w: give the path of a CSV file, or of ping's saved output", withoutPath(err))
	}
	defer file.Close()
	return netsim.ReadTrace(file)
}

package netsim_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

func ratesOf(tick, send string) (options []netsim.Option) {
	for name, value := range map[string]string{"tick": tick, "send": send} {
		if value != "" {
			options = append(options, netsim.Set(name, value))
		}
	}
	return options
}

func TestARoomTicksAndSendsAtTheRatesThatItWasGiven(t *testing.T) {
	for _, c := range []struct {
		tick, send       string
		ticks, snapshots int64
	}{
		{"", "", 60, 30},
		{"128", "", 128, 32},
		{"", "20", 60, 20},
		{"100", "", 100, 25},
		{"20", "", 20, 20},
		{"240", "240", 240, 240},
	} {
		rules := testgame.New()
		m := netsim.Start(t, rules.Game, append(ratesOf(c.tick, c.send), netsim.Players(2))...)
		m.Run(time.Second)
		m.Input(0, testgame.Input{Move: geom.Vec2{X: 1}})
		tick, before := m.World().Tick(), m.Client(0).Stats()
		m.Run(time.Second)
		after := m.Client(0).Stats()
		if ticks, snapshots := m.World().Tick()-tick, after.Snapshots-before.Snapshots; ticks != c.ticks || snapshots != c.snapshots {
			t.Errorf("%+v: a second had %d ticks and %d snapshots", c, ticks, snapshots)
		}
		if dt := m.Client(1).World().Dt(); dt != 1/float64(c.ticks) || after.Corrections != before.Corrections {
			t.Errorf("%+v: a client's tick lasts %v s, and there were %d corrections", c, dt, after.Corrections-before.Corrections)
		}
		m.AssertConverged()
	}
}

func TestRatesThatCannotWorkAreExplained(t *testing.T) {
	for want, options := range map[string][]netsim.Option{
		"set send to 128 or 64 or 32":       ratesOf("128", "30"),
		"ticks 60 times a second":           ratesOf("", "120"),
		`tick cannot be "19": use a whole`:  ratesOf("19", ""),
		"a whole number from 20 to 128":     ratesOf("129", ""),
		`send cannot be "0": use a whole n`: ratesOf("", "0"),
	} {
		game := testgame.New().Game
		game.TickRange(20, 128)
		if _, err := netsim.Simulate(game, time.Second, nil, options...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGameCannotDeclareTheRatesAmiss(t *testing.T) {
	for want, declare := range map[string]func(*sametick.Game){
		`"tick" is one that every game has`: func(g *sametick.Game) { g.Number("tick", "Tick", 1, 1, 2) },
		`"send" is one that every game has`: func(g *sametick.Game) { g.Choice("send", "Send", "post") },
		"outside its TickRange":             func(g *sametick.Game) { g.TickRange(100, 128) },
		"a range within 1 to 240":           func(g *sametick.Game) { g.TickRange(30, 241) },
	} {
		game := sametick.NewGame("amiss")
		if declare(game); core.GameOf(game).Check() == nil || !strings.Contains(core.GameOf(game).Check().Error(), want) {
			t.Errorf("got %v, want %q", core.GameOf(game).Check(), want)
		}
	}
}

func TestARoomKeepsItsRatesInACheckpointAndUnderANewHost(t *testing.T) {
	game := testgame.New().Game
	m := netsim.Start(t, game, netsim.Players(3), netsim.Hosted(), netsim.Set("tick", "128"))
	m.Run(3 * time.Second)
	if w, err := testgame.Restore(game, testgame.Checkpoint(m.World())); err != nil || w.Dt() != 1.0/128 {
		t.Fatalf("the checkpoint gave a world of another rate: %v", err)
	}
	m.Leave(0)
	m.Run(time.Second)
	if settings := m.Client(2).Settings(); m.World().Dt() != 1.0/128 || settings["tick"] != "128" || settings["send"] != "32" {
		t.Errorf("a tick lasts %v s, and a player has the settings %v", m.World().Dt(), settings)
	}
	m.AssertConverged()
}

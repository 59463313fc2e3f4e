package netsim

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

var (
	syncs = []string{"inputs", "predicted", "interpolated", "extrapolated"}
	ahead = testgame.Input{Move: geom.Vec2{Y: 1}}
)

// A circuit is a match of the game of seats, with short ways to look at it. Its carts have the ids from 1.
type circuit struct {
	*Match
	*testgame.Circuit
	t *testing.T
}

func startCircuit(t *testing.T, options ...Option) circuit {
	t.Helper()
	return startCircuitOf(t, testgame.NewCircuit(), options...)
}

func startCircuitOf(t *testing.T, g *testgame.Circuit, options ...Option) circuit {
	t.Helper()
	return circuit{Start(t, g.Game, append([]Option{Players(2)}, options...)...), g, t}
}

// mountAll seats each player in the cart of its own number.
func (c circuit) mountAll() circuit {
	c.t.Helper()
	for i := range c.players {
		if err := c.Request(i, testgame.Mount{Cart: sametick.ID(i + 1)}); err != nil {
			c.t.Fatal(err)
		}
	}
	c.Run(time.Second)
	return c
}

// cart returns a cart as the server has it.
func (c circuit) cart(i int) *testgame.Cart { return c.Carts.Get(c.World(), sametick.ID(i+1)) }

// drawnCart returns a cart as a client sees it.
func (c circuit) drawnCart(viewer, i int) *testgame.Cart {
	return c.Carts.Get(c.Client(viewer).World(), sametick.ID(i+1))
}

// assertInStep ends the match, and checks that nothing was lost or went out of step.
func (c circuit) assertInStep() Report {
	c.t.Helper()
	report := c.Finish()
	if !report.Converged || report.Desyncs != 0 || report.EventsLost+report.EventsDoubled != 0 {
		c.t.Errorf("%+v", report)
	}
	return report
}

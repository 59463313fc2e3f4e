package netsim

import (
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// settleTime is how long the network runs on while the world is held still.
const settleTime = 5 * time.Second

// converge holds the world still, and returns the first difference that is then
// left between it and a client's scene.
func (m *Match) converge() error {
	m.world.HeldAt = m.world.Tick
	m.runTo(m.now + settleTime)
	m.world.HeldAt = 0
	for i, p := range m.players {
		if err := p.compare(); err != nil {
			return fmt.Errorf("client %d has not converged: %w", i, err)
		}
	}
	return nil
}

func (p *player) compare() error {
	if p.left != 0 {
		return nil
	}
	if p.client.Status() != client.Playing {
		return errors.New("it is not playing")
	}
	truth, scene := p.match.world, core.WorldOf(p.client.World())
	for _, kind := range truth.Game.Kinds {
		for _, e := range scene.Tables[kind.Index] {
			if !e.Absent && truth.Find(kind, e.ID) == nil {
				return fmt.Errorf("it draws %s %d, which the server does not have", kind.Name, e.ID)
			}
		}
		for _, e := range truth.Tables[kind.Index] {
			if e.Absent {
				continue
			}
			drawn := scene.Find(kind, e.ID)
			if drawn == nil {
				return fmt.Errorf("it lacks %s %d", kind.Name, e.ID)
			}
			if err := differ(e, drawn, wire.AudienceOf(e.Owner == core.Player(p.seat))); err != nil {
				return fmt.Errorf("in its %s %d, %w", kind.Name, e.ID, err)
			}
		}
	}
	return nil
}

func differ(truth, drawn *core.Entity, audience wire.Audience) error {
	if drawn.Owner != truth.Owner || drawn.Life != truth.Life {
		return fmt.Errorf("owner and life are %d and %d, not %d and %d", drawn.Owner, drawn.Life, truth.Owner, truth.Life)
	}
	schema := truth.Kind.Schema
	rounded := truth.Data // A launch is rounded, and all that follows from it is exact.
	if truth.Launch == nil {
		row := schema.NewRow()
		rounded = schema.New()
		_ = schema.Pack(row, truth.Data) // The server reports a value that does not fit.
		schema.Blend(rounded, audience, row, row, 0)
	}
	for i := range schema.Fields {
		if f := &schema.Fields[i]; f.Value(drawn.Data) != f.Value(rounded) {
			return fmt.Errorf("%s is %v, not %v", f.Name, f.Value(drawn.Data), f.Value(rounded))
		}
	}
	return nil
}

package netsim

import (
	"errors"
	"fmt"
	"slices"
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
	// A seat's hold can run out meanwhile, and the news of that must have its time too.
	for seated := -1; seated != len(m.world.Players); m.runTo(m.now + settleTime) {
		seated = len(m.world.Players)
	}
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
	truth, scene, me := p.match.world, core.WorldOf(p.client.World()), core.Player(p.seat)
	for _, t := range truth.Game.Journals {
		if !truth.Journals[t.Index].Equal(&scene.Journals[t.Index]) {
			return fmt.Errorf("its journal of %s is not the server's", t.Name)
		}
	}
	for _, kind := range truth.Game.Kinds {
		if err := compareKind(truth, scene, kind, me); err != nil {
			return err
		}
	}
	return nil
}

func compareKind(truth, scene *core.World, kind *core.Kind, me core.Player) error {
	for _, e := range scene.Tables[kind.Index] {
		if twin := truth.Find(kind, e.ID); !e.Absent && (twin == nil || !truth.MaySee(me, twin)) {
			return fmt.Errorf("it draws %s %d, which the server does not have, or hides from it", kind.Name, e.ID)
		}
	}
	for _, e := range truth.Tables[kind.Index] {
		drawn := scene.Find(kind, e.ID)
		if e.Absent || drawn == nil && !truth.MustSee(me, e) {
			continue
		}
		if drawn == nil {
			return fmt.Errorf("it lacks %s %d", kind.Name, e.ID)
		}
		if err := differ(e, drawn, wire.AudienceOf(me.Privy(e.Owner)), truth.Tick); err != nil {
			return fmt.Errorf("in its %s %d, %w", kind.Name, e.ID, err)
		}
	}
	return nil
}

func differ(truth, drawn *core.Entity, audience wire.Audience, tick int64) error {
	if drawn.Owner != truth.Owner || drawn.Life != truth.Life {
		return fmt.Errorf("owner and life are %d and %d, not %d and %d", drawn.Owner, drawn.Life, truth.Owner, truth.Life)
	}
	schema := truth.Kind.Schema
	if truth.Course != nil { // A projectile may rest at a wall that only one machine had when it came there.
		if truth.Launch.Tick != drawn.Launch.Tick || !slices.Equal(truth.Launch.Row, drawn.Launch.Row) {
			return errors.New("the launch is not the server's")
		}
		return nil
	}
	rounded := truth.Data // A launch is rounded, and all that follows from it is exact.
	if truth.Launch == nil {
		row := schema.NewRow()
		rounded = schema.New()
		_ = schema.Pack(row, truth.Data) // The server reports a value that does not fit.
		schema.Blend(rounded, audience, row, row, 0)
	}
	for i := range schema.Fields {
		f := &schema.Fields[i]
		got, want := f.Value(drawn.Data), f.Value(rounded)
		// An owner does not say when its timers ran out, since no rule can tell.
		if ranOut := truth.Tenure != nil && f.Role == wire.Timer && max(got, want) <= float64(tick); got != want && !ranOut {
			return fmt.Errorf("%s is %v, not %v", f.Name, got, want)
		}
	}
	return nil
}

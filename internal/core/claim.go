package core

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// A Claim is a player's word for something that one of its entities did in a tick.
type Claim struct {
	Sort        ClaimSort
	Kind        *Kind
	ID          ID
	Grant, Tick int64

	Index  int      // of the effect's type, the launched kind or the weapon
	Row    wire.Row // the state, the effect, the launch or the shot
	Life   int64    // if Stated
	To     Player   // if Emitted
	Flight ID       // if Launched or Suffered
	Impact Impact   // if Fired or Suffered
	View   View     // if Fired
}

// A ClaimSort says what a claim is.
type ClaimSort uint8

// The sorts of claim.
const (
	Stated   ClaimSort = iota // the entity is thus at the end of the tick
	Emitted                   // it emitted an effect
	Launched                  // it spawned a Ballistic entity
	Fired                     // it fired a beam
	Suffered                  // a projectile hit it
)

// A Change is a state that a player claims, beside the last that was taken.
type Change struct {
	Before, After unsafe.Pointer
	Ticks         int64
	Teleported    bool
}

// lending reports whether a client is running a step of an entity that it is the authority for.
func (w *World) lending() bool {
	return w.Mode != Deciding && w.driving != nil && w.driving.Tenure != nil
}

// ClaimOf fills in who makes a claim, and when.
func (w *World) ClaimOf(e *Entity, c Claim) Claim {
	c.Kind, c.ID, c.Tick = e.Kind, e.ID, w.Tick
	if e.Tenure != nil {
		c.Grant = e.Tenure.Grant
	}
	return c
}

// takeClaims judges what players say that they did. A refusal puts an Owned entity back.
func (w *World) takeClaims() {
	for _, p := range w.Players {
		control := w.controlOf(p)
		if control == nil {
			continue
		}
		for i := range control.Claims {
			c := &control.Claims[i]
			e := w.Find(c.Kind, c.ID)
			if e == nil {
				continue // It was despawned while the claim was on its way.
			}
			if !w.RunBy(e, p) {
				w.refuse(p, c, errors.New("the player does not run it"))
			} else if err := w.take(e, c); err != nil {
				if w.refuse(p, c, err); c.Sort == Fired {
					w.tryClaim(e, c, true)
				}
				if e.Lent() {
					w.grant(e, Disbelieved)
				}
			}
		}
	}
}

func (w *World) refuse(p Player, c *Claim, why error) {
	w.Refusals++
	if w.OnRefusal != nil {
		w.OnRefusal(fmt.Errorf("tick %d: player %d's word for %s %d was refused: %w", c.Tick, p, c.Kind.Name, c.ID, why))
	}
}

func (w *World) take(e *Entity, c *Claim) error {
	if t := e.Tenure; t != nil {
		if !e.Lent() {
			w.grant(e, Resumed)
		} else if w.changed(e) {
			w.grant(e, Changed) // A handler has just done that.
		}
		if c.Grant != t.Grant || c.Sort == Stated && c.Tick <= t.state.Tick {
			return nil
		}
		w.carry(e, 0) // However late the claim, it is judged by what its player said.
	} else if c.Sort != Fired && c.Sort != Suffered {
		return errors.New("the server runs it too")
	}
	if c.Tick < w.Tick-w.Game.Ticks(MaxSilence) {
		return fmt.Errorf("it is over %v old", MaxSilence)
	}
	switch c.Sort {
	case Stated:
		return w.takeState(e, c)
	case Emitted:
		w.relayEffect(e, c)
	case Launched:
		return w.takeLaunch(e, c)
	case Fired:
		return w.takeShot(e, c)
	case Suffered:
		return w.takeHit(e, c)
	}
	return nil
}

// runCheck runs one of the game's checks at the tick of a claim, so that timers read as they did for the player.
func (w *World) runCheck(c *Claim, check func() error) error {
	now := w.Tick
	w.Tick = c.Tick
	err := check()
	w.Tick = now
	return err
}

func (w *World) takeState(e *Entity, c *Claim) error {
	t, schema := e.Tenure, e.Kind.Schema
	if c.Life < t.state.Life || c.Life-t.state.Life > c.Tick-t.state.Tick+maxTeleports {
		return fmt.Errorf("its life cannot go from %d to %d", t.state.Life, c.Life)
	}
	if check := e.Kind.CheckState; check != nil {
		if t.before == nil {
			t.before = schema.New()
		}
		schema.Copy(t.before, e.Data)
		schema.Unpack(e.Data, c.Row)
		change := Change{t.before, e.Data, c.Tick - t.state.Tick, c.Life != t.state.Life}
		if err := w.runCheck(c, func() error { return check(w, change) }); err != nil {
			schema.Copy(e.Data, t.before)
			return err
		}
	}
	if c.Life != t.state.Life {
		e.Born = c.Tick
	}
	t.state.Tick, t.state.Life, t.lapses = c.Tick, c.Life, c.Tick+w.Game.Ticks(MaxSilence)
	copy(t.state.Row, c.Row)
	w.carry(e, 0)
	return nil
}

// maxTeleports is how many teleports a state may claim beyond one for each tick. It keeps the count in range.
const maxTeleports = 16

func (w *World) takeLaunch(by *Entity, c *Claim) error {
	k := w.Game.Kinds[c.Index]
	if err := w.mayLaunch(k, by.Owner); err != nil {
		return err
	}
	e := &Entity{ID: c.Flight, Kind: k, Owner: by.Owner, Data: k.New()}
	w.Launch(e, &Launch{Tick: c.Tick, Row: c.Row})
	k.Schema.Unpack(e.Data, c.Row)
	w.byData[e.Data] = e
	if err := w.runCheck(c, func() error { return k.CheckLaunch(w, by.Owner, e.Data) }); err != nil {
		delete(w.byData, e.Data)
		return err
	}
	w.Insert(e)
	w.Place(e, float64(w.Tick), e.Data)
	w.Emitted = append(w.Emitted, launchOf(e))
	return nil
}

package shipyard

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// lobbyPause lets others join before a bot that owns the room starts a round.
const lobbyPause = 3 * time.Second

// engineOrder is the way that a bot faces each engine in turn: enough to go forward first, then to brake and strafe.
var engineOrder = [...]int{forward, forward, back, left, right, forward}

// A bot plays from what a person in its seat would see.
type bot struct {
	*shipyard
	manoeuvre
	plan    *plan // of the ship being built
	in      input
	think   sametick.Timer
	hosting bool // it owned a room in its lobby when it last thought
}

// A plan is what makes one bot's ship unlike another's.
type plan struct {
	taste   [len(parts)]float64
	width   float64 // above 1 for wings, and below for a dart
	battery int     // the way that most weapons face
	engines int     // placed so far
	done    sametick.Timer
}

func (b *bot) play(w *sametick.World, me sametick.Player) input {
	if !b.think.Ready(w) {
		return b.in
	}
	// The parts of a launch can arrive in different packets.
	s, garage, ring := b.ships.Of(w, me), b.garages.Of(w, me), b.rings.First(w)
	in, hosting := input{}, b.lobby.Active(w) && w.RoomOwner() == me
	switch {
	case hosting:
		if b.think.Start(w, lobbyPause); b.hosting {
			b.askStart.Send(w, start{})
		}
	case s != nil && garage != nil && !garage.Ready:
		b.think.Start(w, sametick.Seconds(w.RandomBetween(0.6, 1.2)))
		b.build(w, garage, &s.Cells)
	case s != nil && ring != nil && b.space.Active(w):
		b.think.Start(w, reaction)
		in = b.fight(w, s, ring)
	case garage == nil:
		b.plan = nil
	}
	b.in, b.hosting = in, hosting
	return in
}

func newPlan(w *sametick.World) *plan {
	p := &plan{width: w.RandomBetween(0.7, 2.2), battery: [6]int{left, right}[w.RandomInt(6)]} // Most fire forward.
	for part := range p.taste {
		p.taste[part] = w.Random()
	}
	p.done.Start(w, sametick.Seconds(w.RandomBetween(15, 24)))
	return p
}

// build places the offer that the bot likes best, until it has had enough.
func (b *bot) build(w *sametick.World, g *garage, grid *grid) {
	if b.plan == nil {
		b.plan = newPlan(w)
	}
	p := b.plan
	if p.done.Ready(w) {
		b.askReady.Send(w, ready{true})
		return
	}
	var ask place
	var liking float64
	for slot, offer := range g.Offers {
		if l := p.taste[offer.Part] + w.Random(); offer.Part != empty && l > liking {
			ask, liking = place{Slot: slot, Part: offer.Part}, l
		}
	}
	var pull geom.Vec2 // toward where the part belongs
	switch {
	case ask.Part == engine:
		ask.Facing = engineOrder[p.engines%len(engineOrder)]
		pull, p.engines = ways[ask.Facing].Scale(-0.7), p.engines+1
	case ask.Part.weapon():
		ask.Facing, pull = p.battery, ways[p.battery].Scale(0.2)
	case ask.Part == armour:
		pull = ways[p.battery].Scale(0.7)
	}
	cell, ok := best(g.Open, func(cell int) float64 {
		at := offset(cell)
		score := at.Dot(pull) - geom.Vec2{X: at.X / p.width, Y: at.Y}.Len() + w.RandomBetween(0, 0.4)
		switch mirror := grid[cell-2*int(at.X)].Part; {
		case mirror == ask.Part:
			score += 2
		case mirror != empty:
			score++
		case ask.Part == hull:
			score += math.Abs(at.X) / p.width
		}
		return score
	})
	if ask.Cell = cell; ok && ask.Part != empty {
		b.askPlace.Send(w, ask)
	}
}

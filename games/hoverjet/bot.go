package hoverjet

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// Like a person, a bot holds its input for between one and two of these before it thinks again.
	thinkTime = 100 * time.Millisecond

	// In each sortie's time, half of the bots climb to space and draw the fight up after them.
	sortieTime = 50 * time.Second
	sortieTop  = spaceAt + 150

	// A bot stays with its prey until another is this much nearer.
	loyalty = 0.6
)

// A bot is the memory of one computer player.
type bot struct {
	*game
	held    Input
	thought sametick.Timer

	prey     sametick.ID
	sortie   int64 // the number of the last that began
	climbing bool
	weave    float64 // the way that it is sliding
}

func (b *bot) play(w *sametick.World, me sametick.Player) Input {
	if !b.thought.Ready(w) {
		return b.held
	}
	b.thought.Start(w, thinkTime+time.Duration(w.RandomInt(int(thinkTime))))
	switch p, j := b.pilots.Of(w, me), b.jets.Of(w, me); {
	case j != nil && j.running():
		b.plan(w, me, j)
		b.held = b.fight(w, j)
	case p != nil && p.onFoot():
		b.held = b.findJet(w, p)
	default:
		b.held = Input{}
	}
	return b.held
}

// findJet walks to the nearest free jet, and asks for its seat.
func (b *bot) findJet(w *sametick.World, p *Pilot) Input {
	j := b.nearest(w, p.Pos, func(j *Jet) bool { return b.free(w, j) })
	if j == nil {
		return Input{LookYaw: p.Yaw}
	}
	way := j.Pos.Sub(p.Pos)
	// The server's pilot is a little behind this one.
	if way.Len() < reach-1 {
		b.askBoard.Send(w, Board{b.jets.ID(w, j)})
	}
	yaw, _ := way.Angles()
	return Input{Throttle: 1, LookYaw: yaw}
}

// nearest returns the nearest of the jets that pass a test, or nil. The bot's prey counts as nearer than it is.
func (b *bot) nearest(w *sametick.World, to geom.Vec3, test func(*Jet) bool) *Jet {
	var best *Jet
	least := math.Inf(1)
	for j := range b.jets.All(w) {
		distance := j.Pos.Sub(to).Len()
		if b.jets.ID(w, j) == b.prey {
			distance *= loyalty
		}
		if distance < least && test(j) {
			best, least = j, distance
		}
	}
	return best
}

// plan picks the bot's prey, and decides whether it is on its way to space.
func (b *bot) plan(w *sametick.World, me sametick.Player, j *Jet) {
	// Those who are still starting up, or have only just lifted off their pads, are left alone.
	prey := b.nearest(w, j.Pos, func(other *Jet) bool {
		return other != j && other.running() && other.Pos.Sub(pads[other.Pad].Pos).Len() > nearby
	})
	b.prey = 0
	if prey != nil {
		b.prey = b.jets.ID(w, prey)
	}
	if sortie := int64(w.Time() / sortieTime.Seconds()); sortie != b.sortie {
		b.sortie, b.climbing = sortie, (sortie+int64(me))%2 == 0
	}
	b.climbing = b.climbing && j.Pos.Y < sortieTop
}

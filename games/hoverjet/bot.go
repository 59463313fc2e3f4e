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

	// Every sortieTime, half of the bots climb to space and draw the fight up after them.
	// All that are up there come down again when sortieStay has passed.
	sortieTime, sortieStay = 90, 40 // in seconds
	sortieFirst            = 45
	sortieTop              = spaceAt + 100

	// A bot keeps to a mood for between one and two of these.
	moodTime = 2 * time.Second

	// A bot stays with its prey until another is this much nearer.
	loyalty = 0.6
)

// A bot is the memory of one computer player.
type bot struct {
	*game
	held    input
	thought sametick.Timer

	prey   sametick.ID
	errand errand
	leg    int // counts the sorties' beginnings and ends
	mood   mood
	moody  sametick.Timer // until the next mood
	alarm  sametick.Timer // runs while it is pulling up
}

// An errand is where a bot is going, whatever its prey does.
type errand int

const (
	noErrand errand = iota
	toSpace
	toLand
)

// A mood is a way to fight at close quarters. Two who kept to one would circle each other for ever.
type mood struct {
	throttle, slide float64
	straight        bool // it flies on without turning, and is for a moment easy to hit
}

var moods = [...]mood{
	{throttle: 1}, {throttle: 0.5}, {throttle: 0.5}, {throttle: 0.25, slide: 0.5}, {throttle: 0.25, slide: -0.5},
	{slide: 0.5}, {slide: -0.5}, {throttle: 0.75, straight: true},
}

func (b *bot) play(w *sametick.World, me sametick.Player) input {
	if !b.thought.Ready(w) {
		return b.held
	}
	b.thought.Start(w, upToTwice(w, thinkTime))
	switch p, j := b.pilots.Of(w, me), b.jets.Of(w, me); {
	case j != nil && j.running():
		b.plan(w, me, j)
		b.held = b.fight(w, j)
	case p != nil && p.onFoot():
		b.held = b.findJet(w, p)
	default:
		b.held = input{}
	}
	return b.held
}

func upToTwice(w *sametick.World, d time.Duration) time.Duration {
	return d + time.Duration(w.Random()*float64(d))
}

// findJet walks to the nearest free jet, and asks to board it.
func (b *bot) findJet(w *sametick.World, p *pilot) input {
	j := b.nearest(w, p.Pos, func(j *jet) bool { return b.free(w, j) })
	if j == nil {
		return input{LookYaw: p.Yaw}
	}
	way := j.Pos.Sub(p.Pos)
	// The server's pilot is a little behind this one.
	if way.Len() < reach-1 {
		b.askBoard.Send(w, board{b.jets.ID(w, j)})
	}
	yaw, _ := way.Angles()
	return input{Throttle: 1, LookYaw: yaw}
}

// nearest returns the nearest of the jets that pass a test, or nil. The bot's prey counts as nearer than it is.
func (b *bot) nearest(w *sametick.World, to geom.Vec3, test func(*jet) bool) *jet {
	var best *jet
	least := math.Inf(1)
	for j := range b.jets.All(w) {
		distance := j.Pos.Dist(to)
		if b.jets.ID(w, j) == b.prey {
			distance *= loyalty
		}
		if distance < least && test(j) {
			best, least = j, distance
		}
	}
	return best
}

// plan picks the bot's prey, its mood and its errand.
func (b *bot) plan(w *sametick.World, me sametick.Player, j *jet) {
	// Those who are still starting up, or have only just lifted off their pads, are left alone.
	prey := b.nearest(w, j.Pos, func(other *jet) bool {
		return other != j && other.running() && other.Pos.Dist(pads[other.Pad].Pos) > nearby
	})
	b.prey = 0
	if prey != nil {
		b.prey = b.jets.ID(w, prey)
	}
	if b.moody.Ready(w) {
		b.moody.Start(w, upToTwice(w, moodTime))
		b.mood = moods[w.RandomInt(len(moods))]
	}
	b.keepSchedule(w, me, j)
}

// keepSchedule sends the bot up or down when it is time, and ends the errand when it is there.
func (b *bot) keepSchedule(w *sametick.World, me sametick.Player, j *jet) {
	clock := int(w.Time()) + sortieTime - sortieFirst
	sortie := clock / sortieTime
	leg, errand := 2*sortie, noErrand
	if clock%sortieTime >= sortieStay {
		leg, errand = leg+1, toLand
	} else if (sortie+int(me))%2 == 0 {
		errand = toSpace
	}
	if leg != b.leg {
		b.leg, b.errand = leg, errand
	}
	if b.errand == toSpace && j.Pos.Y > sortieTop || b.errand == toLand && j.Altitude < 2*patrolHeight {
		b.errand = noErrand
	}
}

package hoverjet

import (
	"errors"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// reach is how near to a jet's middle a pilot's feet must be to board it.
	reach = 9
	// A pilot gets out this far to the left, which is clear of the wing and within reach.
	exitDistance = 6
)

// board asks to get into a jet.
type board struct{ Jet sametick.ID }

// exit asks to get out, wherever the jet is.
type exit struct{}

// A refusal is a sentence for the player to read.
type refusal string

func (why refusal) err() error { return errors.New(string(why)) }

const (
	notOnFoot  refusal = "You must be on foot to board a jet."
	noSuchJet  refusal = "That jet is gone."
	outOfReach refusal = "Walk closer to the jet."
	jetTaken   refusal = "Someone else is in that jet."
	notAboard  refusal = "You are not in a jet."
	startingUp refusal = "Wait for the engine to start."
)

// board puts a pilot in a jet, and starts the engine.
func (r *game) board(w *sametick.World, from sametick.Player, ask board) error {
	p, j := r.pilots.Of(w, from), r.jets.Get(w, ask.Jet)
	switch {
	case p == nil || !p.onFoot():
		return notOnFoot.err()
	case j == nil || j.Wrecked:
		return noSuchJet.err()
	case j.Pos.Dist(p.Pos) > reach:
		return outOfReach.err()
	case !r.cockpit.Board(w, j, from):
		return jetTaken.err()
	}
	p.Jet, p.Vel, p.stranded = ask.Jet, geom.Vec3{}, false
	p.Respawn.Stop()
	j.Engine = startup
	j.Starting.Start(w, startupTime)
	return nil
}

func (r *game) exit(w *sametick.World, from sametick.Player, _ exit) error {
	switch j := r.jets.Of(w, from); {
	case j == nil:
		return notAboard.err()
	case j.Engine == startup:
		return startingUp.err()
	default:
		r.cockpit.Exit(w, j)
		return nil
	}
}

// vacate follows every way of leaving a jet. It turns the jet off, and puts its pilot beside it.
func (r *game) vacate(w *sametick.World, j *jet, by sametick.Player) {
	j.shutDown()
	p := r.pilots.Of(w, by)
	if p == nil {
		return
	}
	p.Yaw, _ = j.toWorld(ahead).Angles()
	p.Pos = j.Pos.Add(up.Cross(geom.Heading(p.Yaw, 0)).Scale(exitDistance)).Sub(up.Scale(restHeight))
	p.Pos.Y = max(p.Pos.Y, land.Height(p.Pos))
	p.Jet, p.Vel = 0, j.Vel
	r.pilots.Teleport(w, p)
}

// free reports whether a jet can be boarded.
func (r *game) free(w *sametick.World, j *jet) bool {
	return !j.Wrecked && r.jets.Owner(w, j) == sametick.Nobody
}

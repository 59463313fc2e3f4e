package hoverjet

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	respawnTime = 3 * time.Second // for a dead pilot, and for a wreck
	strandTime  = 4 * time.Second
	abandonTime = 15 * time.Second
	// grudgeTime is how long after a hit its shooter gets the kill for a crash, or for a pilot who bails out.
	grudgeTime = 8 * time.Second

	// A pilot starts this far behind a jet.
	startDistance = 12
	// nearby is a short walk, and less than from where a pilot starts to the next pad's jet.
	nearby = 30
)

// killed announces a pilot's death. The killer is the last to have hit its jet, if that was
// recent, and otherwise [sametick.Nobody]. Jet is zero for a pilot who had bailed out.
type killed struct {
	Victim, Killer sametick.Player
	Jet            sametick.ID
	At             geom.Vec3 `net:"range=2048,step=0.125"`
}

// exploded announces the end of a jet, with or without a pilot.
type exploded struct {
	Jet sametick.ID
	At  geom.Vec3 `net:"range=2048,step=0.125"`
	Vel geom.Vec3 `net:"range=128,step=0.25"`
}

func (r *game) join(w *sametick.World, player sametick.Player) {
	r.scores.Spawn(w, score{}, player)
	r.respawn(w, r.pilots.Spawn(w, pilot{Dead: true}, player))
}

// tendJets wrecks the jets that have no body left, and sends home wrecks and those that nobody wants.
func (r *game) tendJets(w *sametick.World) {
	for j := range r.jets.All(w) {
		switch {
		case !j.Wrecked && j.Health[body] == 0:
			r.wreck(w, j)
		case !j.Wrecked && (!r.free(w, j) || j.fresh() || r.attended(w, j)):
			j.recall.Start(w, abandonTime)
		case j.recall.Ready(w):
			r.sendHome(w, j)
		}
	}
}

func (r *game) wreck(w *sametick.World, j *jet) {
	r.exploded.Emit(w, exploded{r.jets.ID(w, j), j.Pos, j.Vel})
	p := r.pilots.Of(w, r.jets.Owner(w, j))
	r.cockpit.Exit(w, j)
	j.Wrecked = true
	j.recall.Start(w, respawnTime)
	if p != nil {
		p.Dead, p.Pos, p.Vel = true, j.Pos, geom.Vec3{}
		p.Respawn.Start(w, respawnTime)
		r.mourn(w, p, r.jets.ID(w, j))
	}
}

func (r *game) sendHome(w *sametick.World, j *jet) {
	*j = newJet(j.Pad)
	r.jets.Teleport(w, j)
}

// fresh reports whether a jet stands whole on its pad.
func (j *jet) fresh() bool {
	return j.Parked && j.Health == fullHealth && j.Pos.Sub(pads[j.Pad].Pos).Flat().Len() < 1
}

// attended reports whether a pilot on foot is near a jet.
func (r *game) attended(w *sametick.World, j *jet) bool {
	for p := range r.pilots.All(w) {
		if p.onFoot() && p.Pos.Dist(j.Pos) < nearby {
			return true
		}
	}
	return false
}

// tendPilots brings back those who have been dead or stranded for long enough.
func (r *game) tendPilots(w *sametick.World) {
	for p := range r.pilots.All(w) {
		if stranded := p.onFoot() && !r.canWalkToJet(w, p); stranded != p.stranded {
			p.stranded = stranded
			p.Respawn.Stop()
			if stranded {
				p.Respawn.Start(w, strandTime)
			}
		}
		if (p.Dead || p.stranded) && p.Respawn.Ready(w) {
			if p.stranded && !p.grudge.Ready(w) {
				r.mourn(w, p, 0)
			}
			r.respawn(w, p)
		}
	}
}

// canWalkToJet reports whether a free jet is down, and either near a pilot or on the airfield with it.
func (r *game) canWalkToJet(w *sametick.World, p *pilot) bool {
	for j := range r.jets.All(w) {
		if r.free(w, j) && j.Altitude < hoverRange && (j.Pos.Dist(p.Pos) < nearby || max(j.Pos.Len(), p.Pos.Len()) < airfieldRadius) {
			return true
		}
	}
	return false
}

// respawn starts a pilot's next life, behind a jet that stands ready on its pad.
func (r *game) respawn(w *sametick.World, p *pilot) {
	p.Dead = true // so that it lays claim to no jet where it is now
	j := r.spareJet(w)
	if !j.fresh() {
		r.sendHome(w, j)
	}
	home := pads[j.Pad]
	*p = pilot{Pos: home.Pos.Sub(geom.Heading(home.Yaw, 0).Scale(startDistance)), Yaw: home.Yaw}
	r.pilots.Teleport(w, p)
}

// spareJet returns an empty jet: if it can, one that no pilot is walking to, and of those one that
// is ready. There are as many jets as seats in the room, so a pilot who is in none always finds one.
func (r *game) spareJet(w *sametick.World) *jet {
	var best *jet
	bestMerit := -1
	for j := range r.jets.All(w) {
		merit := 0
		if !r.attended(w, j) {
			merit += 2
		}
		if j.fresh() {
			merit++
		}
		if merit > bestMerit && r.jets.Owner(w, j) == sametick.Nobody {
			best, bestMerit = j, merit
		}
	}
	return best
}

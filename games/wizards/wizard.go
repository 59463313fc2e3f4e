package wizards

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// Distances are in metres, and speeds in metres a second.
const (
	bodyRadius  = 0.4
	bodyHeight  = 1.6
	chestHeight = 1.0
	// hitMargin widens a wizard as a target, since a bolt is a point but is drawn as a ball.
	hitMargin = 0.2

	runSpeed = 8
	// climbSpeed is more than a jump starts with.
	climbSpeed = 16
	// topSpeed is the fastest that pushes can add up to, and more than a fall reaches.
	topSpeed = 28
	// A wizard who climbs or strays this far on barriers is lost too, so that every position fits its field.
	farthest = 96

	fullHealth = 100
	// Health comes back a point every mendInterval, from mendDelay after the last wound.
	mendInterval = 300 * time.Millisecond
	mendDelay    = 3 * time.Second
)

var body = physics.Platformer{
	Radius: bodyRadius, Height: bodyHeight, Ledge: 0.3, Slope: 55 * math.Pi / 180,
	Speed: runSpeed, Accel: 80, AirAccel: 45, Skid: 16,
	Gravity: 36, FallSpeed: 24, Jump: 3.4, Grace: 0.1, Buffer: 0.12,
}

// A wizard is a player's body. Others are sent only what they need to draw it.
type wizard struct {
	Pos      geom.Vec2 `net:"range=128,step=0.001953125,rate=Vel"` // of its feet, to 1/512 m
	Vel      geom.Vec2 `net:"range=48,step=0.0078125"`
	Aim      float64   `net:"angle,bits=8"`
	Grounded bool

	Health          int `net:"max=100"`
	Dead, Hidden    bool
	Slowed, Blinded sametick.Timer

	Stance   physics.Stance `net:"max=15,owner"`
	Purse    purse          `net:"owner"`
	Blame    blame          `net:"owner"`
	Slowness float64        `net:"min=0,max=1,step=0.015625,owner"` // the share of its speed that it loses while Slowed
	Mend     sametick.Timer `net:"owner"`                           // until the next point of health
	Covered  bool           `net:"owner"`
	Exposed  sametick.Timer `net:"owner"`        // until cover hides it
	Ground   int            `net:"max=63,owner"` // the edition of the ground on which this life began

	ledger    ledger
	sightings [seats]sighting
	mourned   bool // its death has been scored
}

// blame says who gets the point if a wizard dies now.
type blame struct {
	On    sametick.Player
	Spell int `net:"max=15"`
	Lapse sametick.Timer
}

func (z *wizard) chest() geom.Vec2 { return chest(z.Pos) }

func chest(feet geom.Vec2) geom.Vec2 { return feet.Add(at(0, chestHeight)) }

func (z *wizard) outline() geom.Capsule {
	outline := body.Capsule(z.Pos)
	outline.Radius += hitMargin
	return outline
}

func (z *wizard) fallen() bool { return z.Pos.Y < abyss || z.Pos.Len() > farthest }

func (z *wizard) runner() physics.Runner {
	return physics.Runner{Pos: z.Pos, Vel: z.Vel, Stance: z.Stance}
}

func (z *wizard) become(r physics.Runner) {
	z.Pos, z.Vel, z.Stance, z.Grounded = r.Pos, r.Vel, r.Stance, r.Grounded
}

func (z *wizard) throw(vel geom.Vec2) {
	r := z.runner()
	r.Push(vel)
	r.Vel = r.Vel.Limit(topSpeed)
	z.become(r)
}

// slowness returns the share of its running speed that a wizard lacks now.
func (z *wizard) slowness(w *sametick.World) float64 {
	if z.Slowed.Ready(w) {
		return 0
	}
	return z.Slowness
}

// drive is one tick of a wizard's life. It casts last, so that a spell leaves from where the tick ends.
func (r *game) drive(w *sametick.World, z *wizard, in input) {
	// A new life and a new round's ground may reach a player a moment apart.
	if z.Dead || z.Ground != r.ground.Edition(w) {
		return
	}
	z.Aim = in.Aim
	intent := physics.Intent{Move: in.Move, Jump: in.Jump, Slow: z.slowness(w)}
	z.become(body.Move(r.ground.State(w).Terrain, r.walls(w, make([]physics.Wall, 0, seats)), z.runner(), intent, w.Dt()))
	if z.Health == 0 || z.fallen() {
		z.Dead, z.Health, z.Hidden, z.Vel = true, 0, false, geom.Vec2{}
		return
	}
	z.heal(w)
	r.hide(w, z)
	if r.fight.Active(w) {
		r.conjure(w, z, in)
	}
}

// heal mends a wizard, and forgets who hit it long ago. One who is still in the air has not forgotten.
func (z *wizard) heal(w *sametick.World) {
	if z.Health < fullHealth && z.Mend.Ready(w) {
		z.Health++
		z.Mend.Start(w, mendInterval)
	}
	if z.Grounded && z.Blame.Lapse.Ready(w) {
		z.Blame = blame{}
	}
}

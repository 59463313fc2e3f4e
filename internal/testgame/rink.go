package testgame

import (
	"errors"
	"strings"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The rink's numbers.
const (
	Push      = 20 // metres a second, each second
	DartSpeed = 50
	DartLife  = 2 * time.Second
	PlayTime  = 30 * time.Second
)

// A Puck slides and spins without friction.
type Puck struct {
	Pos   geom.Vec2 `net:"range=5000,step=0.01,rate=Vel"`
	Vel   geom.Vec2 `net:"range=200,step=0.01"`
	Angle float64   `net:"angle,bits=12,rate=Spin"`
	Spin  float64   `net:"range=20,step=0.01"`
	Paint [100]int  `net:"max=9"`
	Purse int       `net:"max=1000,owner"`
}

func (p *Puck) shape() geom.Capsule {
	return geom.Capsule{A: p.Pos.Vec3(), B: p.Pos.Vec3(), Radius: Radius}
}

// A Dart flies until it expires or meets someone else's puck.
type Dart struct {
	Pos  geom.Vec2      `net:"range=5000,step=0.01,rate=Vel"`
	Vel  geom.Vec2      `net:"range=300,step=0.01,rate=Fall"`
	Fall geom.Vec2      `net:"range=20,step=0.1"`
	Fuse sametick.Timer `net:"expires"`
}

// Begin asks to go from waiting to playing.
type Begin struct{}

// Deposit asks to add to the purse of one's puck.
type Deposit struct {
	Coins int `net:"max=100"`
}

// Sulk asks to be refused, with a reason of so many bytes.
type Sulk struct {
	Bytes int `net:"max=10000"`
}

// A Rink is a game that is drawn wholly at the present, with phases and requests.
type Rink struct {
	*sametick.Game
	Pucks            sametick.Kind[Puck]
	Darts            sametick.Kind[Dart]
	Notes            sametick.Event[Note]
	Waiting, Playing sametick.Phase
	Begins           sametick.Request[Begin]
	Targets          sametick.Targets[Puck]
}

// NewRink returns the game. Pucks start 10 m apart along x.
func NewRink() *Rink {
	g := sametick.NewGame("rink")
	g.Rates(60, 15)
	r := &Rink{
		Game: g, Pucks: sametick.Define[Puck](g, sametick.Extrapolated), Darts: sametick.Define[Dart](g, sametick.Ballistic),
		Notes: sametick.DefineEvent[Note](g), Waiting: g.Phase("waiting"), Playing: g.Phase("playing"),
	}
	r.Targets = sametick.DefineTargets(r.Pucks, func(p *Puck) (geom.Capsule, bool) { return p.shape(), true })
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		r.Pucks.Spawn(w, Puck{Pos: geom.Vec2{X: float64(10 * (p - 1))}}, p)
	})
	r.Begins = sametick.DefineRequest(g, r.begin)
	sametick.DefineRequest(g, func(w *sametick.World, from sametick.Player, d Deposit) error {
		r.Pucks.Of(w, from).Purse += d.Coins
		return nil
	})
	sametick.DefineRequest(g, func(_ *sametick.World, _ sametick.Player, s Sulk) error {
		return errors.New(strings.Repeat("é", s.Bytes/2))
	})
	sametick.Drive(r.Pucks, r.slide)
	g.OnTick(r.strike)
	r.Playing.OnTick(func(w *sametick.World) {
		if r.Playing.Left(w) == 0 {
			r.Waiting.Enter(w, 0)
		}
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input { return r.think })
	return r
}

func (r *Rink) begin(w *sametick.World, from sametick.Player, _ Begin) error {
	if from != w.RoomOwner() {
		return errors.New("only the room's owner can begin")
	}
	r.Playing.Enter(w, PlayTime)
	return nil
}

// Throw launches a dart.
func (r *Rink) Throw(w *sametick.World, dart Dart, by sametick.Player) *Dart {
	dart.Fuse.Start(w, DartLife)
	return r.Darts.Spawn(w, dart, by)
}

func (r *Rink) slide(w *sametick.World, p *Puck, in Input) {
	vel := p.Vel.Add(in.Move.Scale(Push * w.Dt()))
	p.Pos, p.Vel = p.Pos.Add(p.Vel.Add(vel).Scale(w.Dt()/2)), vel
	p.Angle += float64(p.Spin * w.Dt())
	if in.Fire && w.Tick()%10 == 0 {
		aim := geom.Vec2{X: geom.Cos(in.Aim), Y: geom.Sin(in.Aim)}
		r.Throw(w, Dart{Pos: p.Pos, Vel: p.Vel.Add(aim.Scale(DartSpeed))}, r.Pucks.Owner(w, p))
	}
}

func (r *Rink) strike(w *sametick.World) {
	for d := range r.Darts.All(w) {
		path := geom.Between(d.Pos.Vec3(), d.Pos.Add(d.Vel.Scale(w.Dt())).Vec3())
		for p := range r.Pucks.All(w) {
			if _, hit := p.shape().Raycast(path); hit && r.Pucks.Owner(w, p) != r.Darts.Owner(w, d) {
				r.Darts.Despawn(w, d)
				break
			}
		}
	}
}

// think sways up and down, throws at its neighbours, and begins play if it may.
func (r *Rink) think(w *sametick.World, me sametick.Player) Input {
	if w.RoomOwner() == me && r.Waiting.Active(w) && w.Tick()%60 == 0 {
		r.Begins.Send(w, Begin{})
	}
	in := Input{Move: geom.Vec2{Y: geom.Cos(8 * w.Time())}, Fire: true}
	if puck, first := r.Pucks.Of(w, me), r.Pucks.First(w); puck != nil {
		way := first.Pos.Sub(puck.Pos)
		in.Aim = geom.Atan2(way.Y, way.X)
	}
	return in
}

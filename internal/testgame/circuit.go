package testgame

import (
	"errors"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The circuit's numbers.
const (
	Carts    = 4
	CartGap  = 10 // metres between them at the start, along x
	CartPush = 12 // metres a second, each second
)

// A Cart is a vehicle that is pushed about, bounces off the others, and throws darts.
type Cart struct {
	Pos     geom.Vec2 `net:"range=5000,step=0.001"`
	Vel     geom.Vec2 `net:"range=200,step=0.001"`
	Ticks   int       `net:"max=100000000"` // counts its steps
	Dents   int       `net:"max=100000,unpredicted"`
	Jammed  bool      // it cannot fire
	Trigger sametick.Timer
	// wind is a mistake for a test to make: a shared step reads it, and only the server has it.
	wind float64
}

// Blow sets a field that only the server has, and that the cart's step reads.
func (c *Cart) Blow(wind float64) { c.wind = wind }

// Mount asks to board a cart, or for none to get out.
type Mount struct{ Cart sametick.ID }

// Clang is the effect of two carts meeting.
type Clang struct{ A, B sametick.ID }

// A Circuit is a game of vehicles, under the policy that its setting "sync" names.
type Circuit struct {
	*sametick.Game
	Carts   sametick.Kind[Cart]
	Darts   sametick.Kind[Dart]
	Vehicle sametick.Vehicle[Cart]
	Targets sametick.Targets[Cart]
	// Left lists the players who have got out of a cart.
	Left []sametick.Player

	bangs  sametick.Event[Bang]
	clangs sametick.Event[Clang]
	mounts sametick.Request[Mount]
}

var cartPolicies = map[string]sametick.Policy{
	"inputs": sametick.InputDriven, "predicted": sametick.Predicted,
	"interpolated": sametick.Interpolated, "extrapolated": sametick.Extrapolated,
}

// NewCircuit returns the game. Nobody sits anywhere at first.
func NewCircuit() *Circuit {
	g := sametick.NewGame("circuit")
	c := &Circuit{
		Game: g, Carts: sametick.Define[Cart](g, sametick.InputDriven), Darts: sametick.Define[Dart](g, sametick.Ballistic),
		bangs: sametick.DefineEffect[Bang](g), clangs: sametick.DefineEffect[Clang](g),
	}
	c.Vehicle = sametick.DefineVehicle(c.Carts, func(_ *sametick.World, _ *Cart, by sametick.Player) { c.Left = append(c.Left, by) })
	c.mounts = sametick.DefineRequest(g, c.mount)
	g.OnStart(func(w *sametick.World) {
		for i := range Carts {
			c.Carts.Spawn(w, Cart{Pos: geom.Vec2{X: float64(CartGap * i)}}, sametick.Nobody)
		}
	})
	sametick.Drive(c.Carts, c.push)
	c.Carts.Together(c.bounce)
	c.Targets = sametick.DefineTargets(c.Carts, func(cart *Cart) (geom.Circle, bool) { return geom.Circle{Pos: cart.Pos, Radius: 1}, true })
	darts := sametick.DefineProjectile(c.Darts, c.Targets, sametick.ProjectileRules[Dart, Cart]{
		Rule: sametick.Present,
		At:   func(d *Dart) geom.Vec3 { return d.Pos.Vec3() },
		Strike: func(w *sametick.World, cart *Cart, _ *Dart, hit sametick.Impact) {
			if c.Carts.ID(w, cart) == hit.Target {
				cart.Dents++
			}
		},
	})
	sync := g.Choice("sync", "Sync", "inputs", "predicted", "interpolated", "extrapolated")
	g.Configure(func(w *sametick.World) {
		c.Carts.SetPolicy(w, cartPolicies[sync.Get(w)])
		darts.SetLag(w, 0)
	})
	sametick.Bot(g, c.newBot)
	return c
}

func (c *Circuit) mount(w *sametick.World, from sametick.Player, m Mount) error {
	if cart := c.Carts.Get(w, m.Cart); cart != nil && !c.Vehicle.Board(w, cart, from) {
		return errors.New("that cart cannot be boarded")
	} else if own := c.Carts.Of(w, from); cart == nil && own != nil {
		c.Vehicle.Exit(w, own)
	}
	return nil
}

func (c *Circuit) push(w *sametick.World, cart *Cart, in Input) {
	cart.Ticks++
	cart.Vel = cart.Vel.Scale(1 - w.Dt()).Add(in.Move.Add(geom.Vec2{Y: cart.wind}).Scale(CartPush * w.Dt()))
	cart.Pos = cart.Pos.Add(cart.Vel.Scale(w.Dt()))
	if in.Fire && !cart.Jammed && cart.Trigger.Ready(w) {
		cart.Trigger.Start(w, FireInterval)
		dart := Dart{Pos: cart.Pos, Vel: geom.Vec2{X: DartSpeed}.Rotate(in.Aim)}
		dart.Fuse.Start(w, time.Second)
		c.Darts.Spawn(w, dart, c.Carts.Owner(w, cart))
		c.bangs.Emit(w, Bang{c.Carts.ID(w, cart)})
	}
}

func (c *Circuit) bounce(w *sametick.World) {
	for a := range c.Carts.All(w) {
		for b := range c.Carts.All(w) {
			if apart := b.Pos.Sub(a.Pos); apart.Len() < 2 && b.Vel.Sub(a.Vel).Dot(apart) < 0 {
				a.Vel, b.Vel = b.Vel, a.Vel.Rotate(w.Random()/100)
				c.clangs.Emit(w, Clang{c.Carts.ID(w, a), c.Carts.ID(w, b)})
			}
		}
	}
}

// newBot returns a brain that rams and shoots at the first cart, and now and then changes carts.
func (c *Circuit) newBot() func(*sametick.World, sametick.Player) Input {
	var in Input
	var think sametick.Timer
	return func(w *sametick.World, me sametick.Player) Input {
		if !think.Ready(w) {
			return in
		}
		think.Start(w, 150*time.Millisecond)
		own := c.Carts.Of(w, me)
		if own == nil || w.RandomInt(20) == 0 {
			c.mounts.Send(w, Mount{sametick.ID(w.RandomInt(Carts + 2))})
			return in
		}
		way := c.Carts.First(w).Pos.Sub(own.Pos).Add(geom.Vec2{X: w.Random(), Y: w.Random()})
		in = Input{Move: way.Unit(), Aim: geom.Atan2(way.Y, way.X), Fire: w.RandomInt(3) > 0}
		return in
	}
}

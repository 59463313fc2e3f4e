package sametick_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

type Runner struct {
	Pos geom.Vec2 `net:"range=100,step=0.01"`
}

type Input struct {
	Move geom.Vec2 `net:"axis"`
}

// A whole game: each player has a runner, which answers its keys at once.
func Example() {
	g := sametick.NewGame("run")
	runners := sametick.Define[Runner](g, sametick.Predicted)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { runners.Spawn(w, Runner{}, p) })
	sametick.Drive(runners, func(w *sametick.World, r *Runner, in Input) {
		if next := r.Pos.Add(in.Move.Scale(5 * w.Dt())); next.Len() < 100 {
			r.Pos = next
		}
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input {
		return func(w *sametick.World, _ sametick.Player) Input {
			return Input{Move: geom.Vec2{X: geom.Sin(w.Time())}}
		}
	})

	// cli.Main(g) would serve it to browsers. Here four bots play it on a bad network.
	report, err := netsim.Simulate(g, 10*time.Second, nil, netsim.Bots(4), netsim.Rough())
	fmt.Println(report.Converged, err)
	// Output: true <nil>
}

type Rocket struct {
	Height float64        `net:"max=100,step=0.01,rate=Speed"`
	Speed  float64        `net:"max=50,step=0.1"`
	Fuse   sametick.Timer `net:"expires"`
}

type Light struct{}

// The room's owner starts a show, in which a rocket climbs for no more than the one record of its launch.
func ExampleDefineRequest() {
	g := sametick.NewGame("fireworks")
	rockets := sametick.Define[Rocket](g, sametick.Ballistic)
	waiting, show := g.Phase("waiting"), g.Phase("show")
	light := sametick.DefineRequest(g, func(w *sametick.World, from sametick.Player, _ Light) error {
		if from != w.RoomOwner() || !waiting.Active(w) {
			return errors.New("that is not yours to light")
		}
		show.Enter(w, 2*time.Second)
		rockets.Spawn(w, Rocket{Speed: 20}, from).Fuse.Start(w, 3*time.Second)
		return nil
	})
	show.OnTick(func(w *sametick.World) {
		if r := rockets.First(w); r != nil && show.Left(w) == 0 {
			fmt.Println("it bursts at", r.Height)
			rockets.Despawn(w, r)
		}
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) struct{} {
		return func(w *sametick.World, _ sametick.Player) struct{} {
			if waiting.Active(w) {
				light.Send(w, Light{})
			}
			return struct{}{}
		}
	})

	report, err := netsim.Simulate(g, 5*time.Second, nil, netsim.Bots(2), netsim.Rough())
	fmt.Println(report.Events, err)
	// Output:
	// it bursts at 40
	// map[rocketEnded:1] <nil>
}

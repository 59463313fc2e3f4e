// Dots is a user's program for the browser tests: a game that draws with no
// WebGL, and that can be made to fail in a browser.
package main

import (
	"runtime"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
)

const inBrowser = runtime.GOOS == "js"

// A Dot slides along a ring, and beeps.
type Dot struct {
	Angle float64 `net:"angle,bits=16"`
	Slide float64 `net:"axis"`
	Beeps int     `net:"max=1000"`
	Quiet sametick.Timer
}

// A Beep is a dot's sound.
type Beep struct{ By sametick.Player }

type input struct {
	Slide       float64 `net:"axis"`
	Beep, Crash bool
}

func dots(name, title string) *sametick.Game {
	g := sametick.NewGame(name)
	g.Describe(title, "Slide a dot, and beep.")
	g.Publish("ring", struct{ Label string }{"the ring"})
	g.Number("laps", "Laps", 3, 1, 9)
	g.Choice("colour", "Colour", "red", "blue")
	kind, beeps := sametick.Define[Dot](g, sametick.Predicted), sametick.DefineEffect[Beep](g)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { kind.Spawn(w, Dot{}, p) })
	sametick.Drive(kind, func(w *sametick.World, d *Dot, in input) {
		if in.Crash && inBrowser {
			panic("the dot fell off the ring")
		}
		d.Slide = in.Slide
		d.Angle += float64(in.Slide * w.Dt())
		if in.Beep && d.Quiet.Ready(w) {
			d.Beeps++
			d.Quiet.Start(w, time.Minute)
			beeps.Emit(w, Beep{kind.Owner(w, d)})
		}
	})
	return g
}

// stale is another game in a browser than on the server, as after an update.
func stale() *sametick.Game {
	g := dots("stale", "Stale")
	if inBrowser {
		g.Rates(30, 30)
	}
	return g
}

func main() { cli.Main(dots("dots", "Dots"), stale()) }

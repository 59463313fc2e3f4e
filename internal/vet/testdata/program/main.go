// Program declares its rules in main, among what is only the program's.
package main

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
)

type Runner struct {
	X float64 `net:"range=9,step=0.01"`
}

func main() {
	began := time.Now()
	go watch(began)
	go tune()
	g := sametick.NewGame("run")
	pace := math.Exp(1) // want "math.Exp"
	runners, steps := sametick.Define[Runner](g, sametick.Predicted), 0
	sametick.Drive(runners, func(w *sametick.World, r *Runner, _ struct{}) {
		r.X += pace * w.Dt() // want "write float64(pace * w.Dt())"
		r.X = min(r.X, edge)
		steps++ // want "steps, which is made once"
	})
	println(pace*time.Since(began).Seconds() + 1)
	cli.Main(g)
}

var (
	reports int
	edge    = 9.0
)

func tune() {
	edge = 8 // want "the package-level variable edge"
}

func watch(since time.Time) {
	for range time.Tick(time.Minute) {
		reports++
		println(time.Since(since).Seconds()*0.3 + 1)
	}
}

func unused() time.Time {
	return time.Now() // want "time.Now"
}

// Football is two a side with one ball that everyone predicts. It shows the InputDriven policy: every
// machine moves all four footballers and the ball from the players' inputs, so a touch is felt at once
// by whoever makes it. The server alone is the referee.
//
//	go run ./examples/football
package main

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
)

type football struct {
	game        *sametick.Game
	footballers sametick.Kind[Footballer]
	balls       sametick.Kind[Ball]
	boards      sametick.Kind[Board]
	kicks       sametick.Event[Kick]
	goals       sametick.Event[Goal]
	seconds     sametick.Number

	kickOff, play, cheer, fullTime sametick.Phase
}

func newFootball() *football {
	g := sametick.NewGame("football")
	g.Describe("Football", "Two a side, with walls. Hold Space to wind up a kick, and let go to shoot.")
	g.Seats(4)
	g.TickRange(30, 120)
	g.Publish("pitch", Pitch{length, width, corner, mouth, net, body, ball})
	f := &football{
		game:        g,
		footballers: sametick.Define[Footballer](g, sametick.InputDriven),
		balls:       sametick.Define[Ball](g, sametick.InputDriven),
		boards:      sametick.Define[Board](g, sametick.Extrapolated),
		kicks:       sametick.DefineEffect[Kick](g),
		goals:       sametick.DefineEvent[Goal](g),
		seconds:     g.Number("seconds", "Seconds in a match", 120, 5, 600),
		kickOff:     g.Phase("kickOff"),
		play:        g.Phase("play"),
		cheer:       g.Phase("cheer"),
		fullTime:    g.Phase("fullTime"),
	}

	// Every machine runs these.
	sametick.Drive(f.footballers, f.run)
	f.footballers.Together(f.jostle)
	f.balls.Together(f.dribble)
	f.balls.Together(f.roll)

	// The server alone runs these.
	g.OnStart(f.open)
	g.OnJoin(f.join)
	g.OnTick(f.referee)

	sametick.Bot(g, f.newBot)
	return f
}

func main() { cli.Main(newFootball().game) }

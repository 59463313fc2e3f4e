package main

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	whistleAfter = 2 * time.Second
	cheerFor     = 2500 * time.Millisecond
	restFor      = 6 * time.Second
)

// The Board has the score, and the clock, which runs only during play.
type Board struct {
	Goals   [2]int `net:"max=999"`
	Seconds int    `net:"max=600"`
	left    time.Duration
}

// A Goal is the server's word, so that nobody cheers a ball that only a guess had put in the net.
type Goal struct {
	Team int `net:"max=1"`
	By   sametick.Player
}

// forward returns the sign of X at the goal that a team attacks.
func forward(team int) float64 { return float64(1 - 2*team) }

func (f *football) open(w *sametick.World) {
	f.balls.Spawn(w, Ball{}, sametick.Nobody)
	f.boards.Spawn(w, Board{}, sametick.Nobody)
	f.startMatch(w)
}

// join puts a player in the smaller team.
func (f *football) join(w *sametick.World, player sametick.Player) {
	var sizes [2]int
	for p := range f.footballers.All(w) {
		sizes[p.Team]++
	}
	team := 0
	if sizes[1] < sizes[0] {
		team = 1
	}
	f.place(w, f.footballers.Spawn(w, Footballer{Team: team}, player), sizes[team] > 0)
}

// place stands a footballer where it starts. Shared steps cannot read the phase, so it gets a timer.
func (f *football) place(w *sametick.World, p *Footballer, back bool) {
	spot := geom.Vec2{X: -6, Y: w.RandomBetween(-2, 2)}
	if back {
		spot.X = -14
	}
	spot = spot.Scale(forward(p.Team))
	*p = Footballer{Team: p.Team, Pos: spot, Facing: spot.Scale(-1).Angle()}
	p.Waiting.Start(w, f.kickOff.Left(w))
	f.footballers.Teleport(w, p)
}

// startMatch also evens the teams, which people's leaving may have upset.
func (f *football) startMatch(w *sametick.World) {
	team := 0
	for p := range f.footballers.All(w) {
		p.Team, team = team, 1-team
	}
	seconds := f.seconds.Get(w)
	*f.boards.First(w) = Board{Seconds: seconds, left: time.Duration(seconds) * time.Second}
	f.lineUp(w, 0)
}

// lineUp readies a kick-off, with the ball at some X.
func (f *football) lineUp(w *sametick.World, x float64) {
	f.kickOff.Enter(w, whistleAfter)
	b := f.balls.First(w)
	*b = Ball{Pos: geom.Vec2{X: x}}
	f.balls.Teleport(w, b)
	goals := f.boards.First(w).Goals
	odd := (goals[0]+goals[1])%2 == 1 // Team-mates take turns at the back.
	back := [2]bool{odd, odd}
	for p := range f.footballers.All(w) {
		f.place(w, p, back[p.Team])
		back[p.Team] = !back[p.Team]
	}
}

// referee takes a match from phase to phase. If it is level when time is up, the next goal wins.
func (f *football) referee(w *sametick.World) {
	board, b := f.boards.First(w), f.balls.First(w)
	if f.play.Active(w) {
		board.left = f.play.Left(w)
		board.Seconds = int(math.Ceil(board.left.Seconds()))
	}
	won := board.left == 0 && board.Goals[0] != board.Goals[1]
	switch {
	case f.kickOff.TimeUp(w):
		f.play.Enter(w, board.left)
	case f.play.Active(w) && math.Abs(b.Pos.X) > length:
		team := 0
		if b.Pos.X < 0 {
			team = 1
		}
		board.Goals[team]++
		f.goals.Emit(w, Goal{Team: team, By: b.Last})
		f.cheer.Enter(w, cheerFor)
	case f.fullTime.TimeUp(w):
		f.startMatch(w)
	case won && (f.play.Active(w) || f.cheer.TimeUp(w)):
		f.fullTime.Enter(w, restFor)
	case f.cheer.TimeUp(w):
		f.lineUp(w, math.Copysign(3, b.Pos.X)) // nearer to those who let the goal in
	}
}

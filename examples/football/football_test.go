package main

import (
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// kickedOff returns a match on the rough network whose whistle has gone.
func kickedOff(t *testing.T, options ...netsim.Option) (*netsim.Match, *football) {
	f := newFootball()
	m := netsim.Start(t, f.game, append(options, netsim.Rough())...)
	m.RunUntil(func() bool { return f.play.Active(m.World()) })
	return m, f
}

// beforeGoal stands player 0 still, ten metres from the goal that it attacks, with the ball at its feet.
func beforeGoal(m *netsim.Match, f *football) {
	*f.footballers.Of(m.World(), m.Client(0).Player()) = Footballer{Pos: geom.Vec2{X: length - 10}}
	*f.balls.First(m.World()) = Ball{Pos: geom.Vec2{X: length - 9}}
}

// shoot has player 0 wind up a kick and let go.
func shoot(m *netsim.Match) {
	m.Input(0, Input{Kick: true})
	m.Run(time.Second)
	m.Input(0, Input{})
}

func TestAGoalIsScoredOnceForEveryone(t *testing.T) {
	m, f := kickedOff(t, netsim.Players(4))
	for p := range f.footballers.All(m.World()) {
		p.Pos.Y = 8 // out of the way
	}
	beforeGoal(m, f)
	shoot(m)
	m.RunUntil(func() bool { return f.kickOff.Active(m.World()) })

	for i := range 4 {
		if goals := netsim.EventsOf[Goal](m, i); len(goals) != 1 || goals[0] != (Goal{Team: 0, By: m.Client(0).Player()}) {
			t.Errorf("player %d heard of the goals %v", i, goals)
		}
		if score := f.boards.First(m.Client(i).World()).Goals; score != [2]int{1, 0} {
			t.Errorf("player %d sees the score %v", i, score)
		}
	}
	m.AssertConverged()
}

func TestTheKickerSeesTheBallGoBeforeTheServerKnows(t *testing.T) {
	m, f := kickedOff(t, netsim.Players(1))
	beforeGoal(m, f)
	shoot(m)
	m.Run(50 * time.Millisecond)

	seen, decided := f.balls.First(m.Client(0).World()).Vel.X, f.balls.First(m.World()).Vel.X
	if seen < softest || decided > 1 || len(netsim.EventsOf[Kick](m, 0)) != 1 {
		t.Errorf("the ball goes at %.1f for the kicker and %.1f on the server, after kicks %v", seen, decided, netsim.EventsOf[Kick](m, 0))
	}
}

func TestNobodyRunsBeforeTheWhistleAndARunnerTakesTheBallAlong(t *testing.T) {
	f := newFootball()
	m := netsim.Start(t, f.game, netsim.Players(1), netsim.Rough())
	p := func() *Footballer { return f.footballers.First(m.World()) }
	start := p().Pos
	m.Input(0, Input{Move: start.Scale(-1).Unit()})
	m.RunUntil(func() bool { return f.kickOff.Left(m.World()) < 50*time.Millisecond })
	if p().Pos != start {
		t.Errorf("the footballer went from %v to %v before the whistle", start, p().Pos)
	}

	m.RunUntil(func() bool { return p().Pos.X > 8 })
	if b := f.balls.First(m.World()); !b.Carried || b.Pos.X < p().Pos.X {
		t.Errorf("the footballer is at %v, and the ball is %+v", p().Pos, *b)
	}
}

func TestALevelMatchGoesToTheNextGoalAndThenAnotherStarts(t *testing.T) {
	m, f := kickedOff(t, netsim.Players(1), netsim.Set("seconds", "5"))
	m.Run(8 * time.Second)
	if !f.play.Active(m.World()) {
		t.Fatal("play stopped with the score level")
	}

	beforeGoal(m, f)
	shoot(m)
	m.RunUntil(func() bool { return f.fullTime.Active(m.World()) })
	m.RunUntil(func() bool { return f.kickOff.Active(m.World()) })
	if board := f.boards.First(m.World()); board.Goals != [2]int{} || board.Seconds != 5 {
		t.Errorf("the next match starts with %+v", *board)
	}
}

func TestBotsOfBothTeamsScoreAndNoMachineFallsOutOfStep(t *testing.T) {
	m, f := kickedOff(t, netsim.Bots(4), netsim.Set("seconds", "300"))
	for board := *f.boards.First(m.World()); min(board.Goals[0], board.Goals[1]) == 0; board = *f.boards.First(m.World()) {
		if board.Seconds == 0 {
			t.Fatalf("after five minutes the score is %v", board.Goals)
		}
		m.Run(time.Second)
	}
	if desyncs := m.Desyncs(); len(desyncs) > 0 {
		t.Error(desyncs)
	}
	m.AssertConverged()
}

func TestTheNextMatchEvensTheTeams(t *testing.T) {
	m, f := kickedOff(t, netsim.Players(3))
	m.Leave(1)
	f.fullTime.Enter(m.World(), time.Second)
	m.RunUntil(func() bool { return f.kickOff.Active(m.World()) })
	if a, b := f.footballers.Of(m.World(), m.Client(0).Player()), f.footballers.Of(m.World(), m.Client(2).Player()); a.Team == b.Team {
		t.Errorf("both who are left are in team %d", a.Team)
	}
}

func TestABotFetchesTheBallFromACornerAndScores(t *testing.T) {
	m, f := kickedOff(t, netsim.Bots(1))
	*f.balls.First(m.World()) = Ball{Pos: indoors(geom.Vec2{X: length, Y: width}, ball)}
	m.Run(15 * time.Second)
	if goals := netsim.EventsOf[Goal](m, 0); len(goals) == 0 || goals[0].Team != 0 {
		t.Errorf("the goals are %v, and the ball is at %v", goals, f.balls.First(m.World()).Pos)
	}
}

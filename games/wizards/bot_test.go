package wizards

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// spar has Ada, who stands still, at one place and a bot at another. It returns the bot's number.
func spar(t *testing.T, adaAt float64, botAt geom.Vec2, options ...netsim.Option) (s scene, bot int) {
	t.Helper()
	s = stage(t, []float64{adaAt}, append(options, netsim.Bots(1))...)
	s.put(bo, botAt)
	return s, bo
}

func TestBotsCastEverySpellAndSeldomFallByThemselves(t *testing.T) {
	s := stage(t, nil, netsim.Bots(4), netsim.Rough(), netsim.FrameRate(30))
	s.Run(25 * time.Second)
	var casts [len(spells)]int
	for _, c := range netsim.EventsOf[cast](s.Match, 0) {
		casts[c.Spell]++
	}
	for i, n := range casts {
		if n == 0 {
			t.Errorf("nobody cast %s", spells[i].Name)
		}
	}
	var toll toll
	toll.add(s)
	expectBetween(s, "deaths", toll.deaths, 3, 30)
	expectBetween(s, "falls that nobody caused", toll.own, 0, toll.deaths/4)
	s.expectRefusal(nil)
}

// A toll counts deaths, and the falls among them.
type toll struct{ deaths, pushed, own int }

func (t *toll) add(s scene) {
	for _, k := range netsim.EventsOf[killed](s.Match, 0) {
		t.deaths++
		if k.Killer == sametick.Nobody {
			t.own++
		} else if k.Fell {
			t.pushed++
		}
	}
}

// Each iteration is two minutes of four bots, with a seed of its own. The counts are of them all.
func BenchmarkBots(b *testing.B) {
	for _, place := range layoutNames()[:rotation] {
		b.Run(place, func(b *testing.B) {
			var toll toll
			for seed := uint64(1); b.Loop(); seed++ {
				s := scene{Match: netsim.Start(b, Game(), netsim.Bots(4), netsim.Rough(), netsim.Set("map", place), netsim.Seed(seed))}
				s.Run(2 * time.Minute)
				toll.add(s)
			}
			b.ReportMetric(float64(toll.deaths), "deaths")
			b.ReportMetric(float64(toll.pushed), "pushed")
			b.ReportMetric(float64(toll.own), "own-falls")
		})
	}
}

// follow steers a runner by foresight alone for some seconds, and returns where it ends.
func follow(f *foresight, from geom.Vec2, seconds int) geom.Vec2 {
	var z wizard
	var next outcome
	z.Pos = from
	for tick := range 60 * seconds {
		if tick%9 == 0 {
			next = f.choose(z.runner(), next.gait, next.tick)
		}
		z.become(body.Move(f.ground.Terrain, nil, z.runner(), next.gait.intent(next.tick, z.runner()), beat))
		next.tick++
	}
	return z.Pos
}

// chasm returns the lawn, with a gap in its middle.
func chasm(width float64) *ground {
	g := newGround(len(layouts) - 1)
	for x := 1.5 - width/2; x <= width/2-1.5; x += 0.25 {
		g.carve(crater{Pos: at(x, 0), Spell: fireball})
		g.carve(crater{Pos: at(x, -2), Spell: fireball})
	}
	return g
}

func TestABotJumpsAGapThatItCanAndStopsAtOneThatItCannot(t *testing.T) {
	goal := at(10, 0)
	if end := follow(&foresight{ground: chasm(5), goal: goal}, at(-10, 0), 4); end.Dist(goal) > closeEnough {
		t.Errorf("with a gap of 5 m it ended at %v", end)
	}
	if end := follow(&foresight{ground: chasm(9), goal: goal}, at(-10, 0), 4); end.X < -7 || end.X > -4 || end.Y < -2 {
		t.Errorf("with a gap of 9 m it ended at %v", end)
	}
}

func TestABotGetsOutOfTheWayOfABolt(t *testing.T) {
	f := &foresight{ground: chasm(0), goal: at(0, 0)}
	z := wizard{Pos: follow(f, f.goal, 1)}
	z.Stance.Grounded = true
	if o := f.choose(z.runner(), gait{}, 0); o.gait != (gait{}) {
		t.Errorf("at its goal and in no danger it chose %+v", o.gait)
	}
	f.threats = []*bolt{{Pos: at(-8, chestHeight), Vel: at(spells[fireball].Speed, 0)}}
	if o := f.choose(z.runner(), gait{}, 0); !o.gait.jump || o.struck {
		t.Errorf("with a fireball coming it chose %+v", o)
	}
}

func TestAFallingBotBlinksBack(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s, bot := spar(t, lawnBush, at(-cliff-7, 6), authority)
		s.Run(3 * time.Second)
		expect(s, "deaths", s.score(bot).Deaths, 0)
	})
}

func TestAnEntombedBotDigsItselfOut(t *testing.T) {
	pocket := at(3.5, -12.5)
	s, bot := spar(t, 0, pocket, netsim.Set("map", "hollow"))
	s.put(ada, at(0, 12))
	s.RunUntil(func() bool { return s.wizard(bot).Pos.Dist(pocket) > 5 })
	expect(s, "deaths", s.score(bot).Deaths, 0)
}

func TestABotLeadsARunner(t *testing.T) {
	b := bot{quarry: quarry{wizard: wizard{Pos: at(0, 10), Vel: at(runSpeed, 0)}}}
	slower, faster := b.lead(&wizard{}, &spells[orb]), b.lead(&wizard{}, &spells[iceSpikes])
	if faster.X < 2 || slower.X <= faster.X {
		t.Errorf("it aims spikes at %v and an orb at %v", faster, slower)
	}
}

func TestABlindBotLosesTrackOfItsEnemy(t *testing.T) {
	wounds := func(blinded time.Duration) int {
		s, bot := spar(t, -4, at(4, 0))
		s.wizard(bot).Blinded.Start(s.World(), blinded)
		s.Run(catchUp)
		s.put(ada, at(cliff-1, 0))
		before := len(netsim.EventsOf[hurt](s.Match, ada))
		s.Run(4 * time.Second)
		wounds := 0
		for _, h := range netsim.EventsOf[hurt](s.Match, ada)[before:] {
			if h.Victim == s.player(ada) {
				wounds++
			}
		}
		return wounds
	}
	if seeing, blind := wounds(0), wounds(10*time.Second); seeing == 0 || blind > 0 {
		t.Errorf("Ada, having moved, was hit %d times by a bot that could see and %d by one that could not", seeing, blind)
	}
}

package wizards

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

const frameTime = time.Second / 60

var slowLink = netsim.Over(netsim.Network{RTT: 200 * time.Millisecond})

// duel stages two wizards on a slow link, with a change to the netcode if tune is set.
func duel(t *testing.T, places []float64, tune func(r *game, w *sametick.World), options ...netsim.Option) scene {
	t.Helper()
	g, r := declare()
	if tune != nil {
		g.Configure(func(w *sametick.World) { tune(r, w) })
	}
	return stageGame(t, g, r, places, append(options, slowLink)...)
}

// A spike is over 5 m on its way when its victim hears of it.
func TestPointBlankShotsAllLand(t *testing.T) {
	const volleys = 8
	landed := func(tune func(*game, *sametick.World)) int {
		s := duel(t, []float64{0, 1}, tune)
		for i := range volleys {
			s.put(bo, at(1+0.3*float64(i), 0))
			s.wound(bo, fullHealth)
			s.castOn(ada, iceSpikes, bo)
			s.Run(2 * catchUp)
		}
		s.expectRefusal(nil)
		return len(netsim.EventsOf[hurt](s.Match, ada))
	}
	swept, unswept := landed(nil), landed(func(r *game, w *sametick.World) { r.flight.SetCatchUp(w, 0) })
	t.Logf("of %d spikes, %d land, and %d without the sweep from the origin", 3*volleys, swept, unswept)
	if swept != 3*volleys || unswept != 0 {
		t.Fail()
	}
}

func TestTheShootersBoltBurstsOnItsTargetAndDoesNotSailThrough(t *testing.T) {
	// overshoot returns how far past the place of its burst the shooter sees a fireball fly.
	overshoot := func(distance float64, options ...netsim.Option) float64 {
		s := duel(t, []float64{-6, distance - 6}, nil, options...)
		s.castOn(ada, fireball, bo)
		expect(s, "casts that Ada saw at once", len(netsim.EventsOf[cast](s.Match, ada)), 1)
		furthest := -6.0
		s.RunUntil(func() bool {
			if b := s.bolts.First(s.Client(ada).World()); b != nil {
				furthest = b.Pos.X
			}
			return len(netsim.EventsOf[bolt](s.Match, ada)) > 0
		})
		burst := netsim.EventsOf[bolt](s.Match, ada)[0].Pos.X
		expectBetween(s, "the burst's distance from Bo", distance-6-burst, bodyRadius, 1)
		expectBetween(s, "how near its burst the bolt was seen", burst-furthest, -10, 0.5)
		return max(furthest-burst, 0)
	}
	for _, distance := range []float64{10, 2} {
		measured, fixed, none := overshoot(distance), overshoot(distance, netsim.Set("lag", "fixed")), overshoot(distance, netsim.Set("lag", "none"))
		t.Logf("from %v m it overshoots by %.1f m with the measured lag, %.1f with 100 ms and %.1f with none", distance, measured, fixed, none)
		if measured > 0.1 || fixed < measured+1 || none < fixed+1 {
			t.Fail()
		}
	}
	if servers := overshoot(10, netsim.Set("authority", "server")); servers > 0 {
		t.Errorf("with the server as the authority it overshoots by %.1f m", servers)
	}
}

// dodge has Bo jump when a fireball is a distance away on his screen. It reports whether he saw it go by untouched, and whether it hurt him.
func dodge(s scene, distance float64) (dodged, harmed bool) {
	s.put(bo, at(4, 0))
	s.wound(bo, fullHealth)
	s.Run(catchUp)
	hurts, touched := len(netsim.EventsOf[hurt](s.Match, bo)), false
	s.castAt(ada, fireball, at(4, chestHeight))
	var last *geom.Vec2
	for range 75 {
		s.Run(frameTime)
		b, z := s.bolts.First(s.Client(bo).World()), s.seen(bo, bo)
		if b == nil {
			continue
		}
		s.Input(bo, input{Jump: z.Pos.X-b.Pos.X < distance})
		if last != nil {
			drawn := body.Capsule(z.Pos)
			_, hit := drawn.Raycast(geom.Between(last.Vec3(), b.Pos.Vec3()))
			touched = touched || hit
		}
		last, dodged = new(b.Pos), !touched && b.Pos.X > z.Pos.X+1
	}
	s.Input(bo, input{})
	s.Run(catchUp)
	return dodged, len(netsim.EventsOf[hurt](s.Match, bo)) > hurts
}

func TestADodgeOnTheVictimsScreenIsNeverAHit(t *testing.T) {
	const tries = 24
	try := func(tune func(*game, *sametick.World)) (dodges, hits, unfair int) {
		s := duel(t, []float64{-10, 4}, tune)
		for i := range tries {
			// The jump comes ever earlier, and at every place between two of Bo's states.
			s.Run(time.Duration(i) * frameTime)
			switch dodged, hurt := dodge(s, 1.5+0.1*float64(i)); {
			case dodged && hurt:
				unfair++
			case dodged:
				dodges++
			case hurt:
				hits++
			}
		}
		t.Logf("of %d jumps, %d dodged, %d were too late, and %d dodged but were hit", tries, dodges, hits, unfair)
		return dodges, hits, unfair
	}
	if dodges, hits, unfair := try(nil); unfair != 0 || dodges == 0 || hits == 0 || dodges+hits != tries {
		t.Error("the victim's screen did not decide")
	}
	if _, _, unfair := try(func(r *game, w *sametick.World) { r.flight.SetRule(w, sametick.Present) }); unfair == 0 {
		t.Error("with the room deciding from its copy, no dodge was a hit either: the test shows nothing")
	}
}

func TestBotsFightAndAgreeOnTheRoughNetwork(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		g, r := declare()
		s := scene{netsim.Start(t, g, netsim.Bots(4), netsim.Rough(), authority), r, t}
		s.Run(25 * time.Second)
		late := s.Join()
		s.Run(time.Second)
		report := s.Finish()
		expect(s, "converged", report.Converged, true)
		expect(s, "events lost or doubled", report.EventsLost+report.EventsDoubled, 0)
		expectBetween(s, "deaths", report.Events["killed"], 1, 30)
		s.expectRefusal(nil)
		expectBetween(s, "ground blown away", newGround(r.ground.Edition(s.World())).Area()-s.terrain().Area(), 10, 1000)
		for _, i := range []int{ada, late} {
			same := slices.Equal(r.ground.State(s.Client(i).World()).corners(), s.terrain().corners())
			expect(s, "a player's ground is the room's", same, true)
		}
	})
}

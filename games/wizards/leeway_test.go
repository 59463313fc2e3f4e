package wizards

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

func TestLeewayForPushesDoesNotPileUp(t *testing.T) {
	var l ledger
	for range 100 {
		l.allowThrow()
	}
	sprinted := 0.0
	for l.travel(at(runSpeed+10, 0), 0, 1) == nil {
		sprinted += 10
	}
	if sprinted < mostLeeway-10 || sprinted > mostLeeway+stumble {
		t.Errorf("a hundred pushes excused %v m of sprinting, want about %v", sprinted, mostLeeway)
	}
}

func TestAWizardThrownAtFullRunIsNotRefused(t *testing.T) {
	for _, spell := range []int{fireball, melee} {
		s := stage(t, []float64{-10.5, -12.5})
		s.Input(bo, input{Move: 1})
		s.RunUntil(func() bool { return s.seen(ada, bo).Pos.X > -9.7 })
		s.castOn(ada, spell, bo)
		s.RunUntil(func() bool { return s.wizard(bo).Vel.X > 2*runSpeed })
		s.Run(1500 * time.Millisecond)
		s.expectRefusal(nil)
	}
}

func TestABarrierExcusesTheShoveThatItMayGive(t *testing.T) {
	s := stage(t, []float64{-3, 0})
	s.castOn(ada, barrierSpell, bo)
	s.Run(catchUp)
	expectBetween(s, "how far Bo was shoved", s.wizard(bo).Pos.Len(), 0.5, stumble)
	expectBetween(s, "Bo's leeway", s.wizard(bo).ledger.leeway, throwLeeway-stumble, throwLeeway)
}

func TestALongSlideIsNotSpeeding(t *testing.T) {
	var l ledger
	if err := l.travel(at(13, -20), 0, 1); err != nil {
		t.Error(err)
	}
}

func TestABoltCastBeforeALifeBeganMayStillThrowIt(t *testing.T) {
	s := stage(t, []float64{-12, 12})
	s.wound(bo, 0)
	s.Run(respawnTime - 2*catchUp)
	s.castAt(ada, fireball, at(0, 30))
	s.RunUntil(func() bool { return !s.wizard(bo).Dead })
	expect(s, "the leeway of Bo's new life", s.wizard(bo).ledger.leeway, throwLeeway)
	expect(s, "that of a joiner", s.wizard(s.Join()).ledger.leeway, throwLeeway)
}

// Rims, slopes and roofs turn a jump or a fall aside, at more than a run.
func TestNoStumbleOverBrokenGroundLooksLikeSpeeding(t *testing.T) {
	const seed, ticksPerState = 1, 6
	t.Logf("seed %d", seed)
	random := rand.New(rand.NewPCG(seed, 0))
	for edition := range 2 {
		g := newGround(edition)
		anywhere := func() geom.Vec2 { return at(60*random.Float64()-30, 24*random.Float64()-12) }
		for range 150 {
			g.carve(crater{Pos: anywhere(), Spell: fireball})
		}
		var z wizard
		var intent physics.Intent
		for range 1200 {
			for z.Pos.Y < g.layout.Min.Y || g.Contains(z.chest()) {
				feet, _ := g.foothold(anywhere())
				z = wizard{Pos: feet}
			}
			if intent.Jump = random.IntN(3) > 0; random.IntN(8) == 0 {
				intent.Move = float64(2*random.IntN(2) - 1)
			}
			from := z.Pos
			for range ticksPerState {
				z.become(body.Move(g.Terrain, nil, z.runner(), intent, 1.0/60))
			}
			if err := z.ledger.travel(z.Pos.Sub(from), 0, ticksPerState/60.0); err != nil || z.ledger.leeway < -stumble/2.0 {
				t.Fatalf("%s: from %v to %v left a leeway of %v: %v", g.layout.Name, from, z.Pos, z.ledger.leeway, err)
			}
		}
	}
}

package arena

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

// lasting runs until something is so, and returns for how many seconds it then stays so.
func (s scene) lasting(so func() bool) float64 {
	s.RunUntil(so)
	began := s.World().Time()
	s.RunUntil(func() bool { return !so() })
	return s.World().Time() - began
}

// feats are what a player would notice of the tick rate. Each is measured on the server,
// and may differ from its value at 60 Hz by a share of that.
var feats = []struct {
	name      string
	tolerance float64
	measure   func(s scene) float64
}{
	{"running speed", 0.01, func(s scene) float64 { return speedOf(s, input{Yaw: east, Forward: 1}) }},
	{"running speed at an angle", 0.01, func(s scene) float64 { return speedOf(s, input{Yaw: east + 0.1, Forward: 1}) }},
	{"speed at half stick", 0.01, func(s scene) float64 { return speedOf(s, input{Yaw: east, Forward: 0.5}) }},
	{"jump height", 0.01, func(s scene) (highest float64) {
		s.tap(ada, input{Jump: true})
		s.lasting(func() bool {
			highest = max(highest, s.fighter(ada).Pos.Y)
			return !s.fighter(ada).Grounded
		})
		return highest
	}},
	{"jump distance", 0.01, func(s scene) float64 {
		s.Input(ada, input{Yaw: east, Forward: 1})
		s.Run(300 * time.Millisecond)
		s.Input(ada, input{Yaw: east, Forward: 1, Jump: true})
		from := s.fighter(ada).Pos
		for ; s.fighter(ada).Grounded; s.Run(time.Millisecond) {
			from = s.fighter(ada).Pos
		}
		s.Input(ada, input{Yaw: east, Forward: 1})
		s.RunUntil(func() bool { return s.fighter(ada).Grounded })
		return s.fighter(ada).Pos.Sub(from).Flat().Len()
	}},
	{"dash distance", 0.01, func(s scene) float64 {
		s.tap(ada, input{Yaw: east, Dash: true})
		s.Run(catchUp)
		return s.fighter(ada).Pos.Dist(westEnd)
	}},
	{"time to empty the rifle", 0.005, func(s scene) float64 {
		s.Input(ada, input{Fire: true})
		return s.lasting(func() bool { return s.fighter(ada).Ammo%magazine != 0 })
	}},
	{"time to reload", 0.005, func(s scene) float64 {
		s.fighter(ada).Ammo = 0
		return s.lasting(func() bool { return s.fighter(ada).Reloading })
	}},
	{"time under a shield", 0.005, func(s scene) float64 {
		s.Input(ada, input{Shield: true})
		return s.lasting(func() bool { return s.fighter(ada).Shielded })
	}},
	{"time to respawn", 0.005, func(s scene) float64 {
		s.fighter(ada).Health = 0
		return s.lasting(func() bool { return s.fighter(ada).Dead })
	}},
	{"length of a round of one kill, and its break", 0.005, func(s scene) float64 {
		s.Input(ada, s.firingAt(ada, bo))
		return s.lasting(func() bool { return s.fighter(bo).Health < fullHealth && s.fighter(ada).Score == 0 }) +
			s.lasting(func() bool { return s.round().Over })
	}},
}

func speedOf(s scene, in input) float64 {
	s.Input(ada, in)
	s.Run(500 * time.Millisecond)
	from, began := s.fighter(ada).Pos, s.World().Time()
	s.Run(time.Second)
	return s.fighter(ada).Pos.Dist(from) / (s.World().Time() - began)
}

func TestArenaPlaysTheSameAt128TicksASecond(t *testing.T) {
	for _, feat := range feats {
		at := func(rate string) float64 {
			return feat.measure(duel(t, netsim.Set("tick", rate), netsim.Set("score", "1")))
		}
		usual, fast := at("60"), at("128")
		t.Logf("%s: %.4f at 60, %.4f at 128", feat.name, usual, fast)
		if !(math.Abs(fast/usual-1) <= feat.tolerance) {
			t.Errorf("the %s is %.4f at 128, and %.4f at 60", feat.name, fast, usual)
		}
	}
}

func TestShotsHitWhatWasSeenAt128TicksASecondOnARoughNetwork(t *testing.T) {
	s := stage(t, nil, netsim.Bots(8), netsim.Rough(), netsim.Set("tick", "128"))
	s.Run(20 * time.Second)
	if r := s.Finish(); !r.Converged || r.Shots < 300 || r.HitAgreement < 0.995 || r.HitRate < 0.4 || r.HitRate > 0.65 {
		t.Errorf("%+v", r)
	}
}

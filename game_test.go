package sametick_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

func define[T any](g *sametick.Game) { sametick.Define[T](g, sametick.Interpolated) }

func TestAMistakeInADefinitionNamesItsCause(t *testing.T) {
	type (
		Plain   struct{}
		Ship    struct{ Hull float64 }
		Nested  struct{ Guns [2]struct{ Heat int } }
		Text    struct{ Name string }
		Pointer struct{ next *Pointer } //nolint:unused // Its type is the mistake.
		Typo    struct {
			X float64 `net:"rnage=5"`
		}
		Wordy struct {
			X float64 `net:"range=far,step=1"`
		}
		Narrow struct {
			N uint8 `net:"max=300"`
		}
		Empty struct {
			N int `net:"min=3,max=3"`
		}
		Vast struct {
			X float64 `net:"range=1e9,step=0.001"`
		}
		Sharp struct {
			A float64 `net:"angle,bits=33"`
		}
		Hidden struct {
			n int `net:"max=3"` //nolint:unused // Its tag is the mistake.
		}
		Huge struct {
			Cells [400]int `net:"max=255"`
		}
		Deep struct {
			cells [300][300]struct{} //nolint:unused // Its size is the mistake.
		}
		Secret struct {
			N int `net:"max=3,owner"`
		}
		Lost struct {
			Pos geom.Vec2 `net:"range=9,step=1,rate=Vel"`
			Vel float64   `net:"range=9,step=1"`
		}
		Jumpy struct {
			X float64 `net:"range=9,step=1,rate=N"`
			N int     `net:"max=9"`
		}
		Shy struct {
			X float64 `net:"range=9,step=1,rate=V"`
			V float64 `net:"range=9,step=1,owner"`
		}
		Circular struct {
			X float64 `net:"range=9,step=1,rate=X"`
		}
		Fused struct {
			Fuse sametick.Timer `net:"expires"`
		}
		Stale struct {
			N int `net:"max=9,expires"`
		}
	)
	accept := func(*sametick.World, sametick.Player, Plain) error { return nil }
	ball := func(*Plain) (geom.Capsule, bool) { return geom.Capsule{}, true }
	beam := func(rule sametick.HitRule) func(*sametick.Game) {
		return func(g *sametick.Game) {
			sametick.DefineBeam(sametick.DefineTargets(sametick.Define[Plain](g, sametick.Owned), ball), sametick.BeamRules[Plain, Plain]{Rule: rule})
		}
	}

	projectile := func(rule sametick.HitRule) func(*sametick.Game) {
		return func(g *sametick.Game) {
			k := sametick.Define[Plain](g, sametick.Owned)
			sametick.DefineProjectile(k, sametick.DefineTargets(k, ball), sametick.ProjectileRules[Plain, Plain]{Rule: rule})
		}
	}

	for want, declare := range map[string]func(g *sametick.Game){
		"kind \"Ship\": field Hull (float64) has no precision: add a tag such as `net:\"range=100,step=0.01\"`": define[Ship],

		"field Guns[0].Heat (int) has no range":                      define[Nested],
		"field Name (string) cannot be kept in step":                 define[Text],
		"field next (*sametick_test.Pointer) cannot":                 define[Pointer],
		`unknown option "rnage=5"`:                                   define[Typo],
		"give range a number":                                        define[Wordy],
		"cannot hold 0 to 300":                                       define[Narrow],
		"has an empty range":                                         define[Empty],
		"more than 4294967296 steps":                                 define[Vast],
		"needs 2 to 32 bits":                                         define[Sharp],
		"field n (int) is unexported":                                define[Hidden],
		"the limit is 6400":                                          define[Huge],
		"field Pos.X has the rate Vel.X, and there is no such field": define[Lost],
		"make both a float64 without snap":                           define[Jumpy],
		"drop the rate's owner tag":                                  define[Shy],
		"or in a circle":                                             define[Circular],
		"but the kind is not Ballistic":                              define[Fused],
		"put that tag on a Timer":                                    define[Stale],
		"more parts than the limit of 65536":                         define[Deep],
		"int is not a struct":                                        define[int],
		"has no name":                                                define[struct{}],

		`kind "plain" is declared twice`:  func(g *sametick.Game) { define[Plain](g); define[Plain](g) },
		"has no policy":                   func(g *sametick.Game) { sametick.Define[Plain](g, 0) },
		"send a secret with EmitTo":       func(g *sametick.Game) { sametick.DefineEvent[Secret](g) },
		"cannot have 1001 seats":          func(g *sametick.Game) { g.Seats(core.MaxSeats + 1) },
		"cannot tick at 60 and send at 7": func(g *sametick.Game) { g.Rates(60, 7) },
		"tick 1 to 240":                   func(g *sametick.Game) { g.Rates(core.MaxTickRate+1, 1) },
		`data "map" is declared twice`:    func(g *sametick.Game) { g.Publish("map", 1); g.Publish("map", 2) },
		`setting "laps" is usually 9`:     func(g *sametick.Game) { g.Number("laps", "Laps", 9, 1, 5) },
		"more than 1000000000 from zero":  func(g *sametick.Game) { g.Number("seed", "Seed", 0, 0, math.MaxInt) },
		`setting "a" is declared twice`:   func(g *sametick.Game) { g.Choice("a", "A", "x"); g.Choice("a", "A", "y") },
		`phase "a" is declared twice`:     func(g *sametick.Game) { g.Phase("a"); g.Phase("a") },
		"a record or a Ballistic entity":  func(g *sametick.Game) { sametick.Define[Secret](g, sametick.Ballistic) },
		`request "plain" is declared twice`: func(g *sametick.Game) {
			sametick.DefineRequest(g, accept)
			sametick.DefineRequest(g, accept)
		},
		`event "plainEnded" is declared twice`: func(g *sametick.Game) {
			type PlainEnded struct{}
			sametick.DefineEvent[PlainEnded](g)
			sametick.Define[Plain](g, sametick.Ballistic)
		},
		`phase "64" is one too many: declare at most 64`: func(g *sametick.Game) {
			for i := range 65 {
				g.Phase(strconv.Itoa(i))
			}
		},
		"use one type in every Drive": func(g *sametick.Game) {
			k := sametick.Define[Plain](g, sametick.Predicted)
			sametick.Drive(k, func(*sametick.World, *Plain, Plain) {})
			sametick.Drive(k, func(*sametick.World, *Plain, Secret) {})
		},
		`journal "plain" is declared twice`: func(g *sametick.Game) {
			sametick.DefineJournal[Plain, int](g, nil, nil)
			sametick.DefineJournal[Plain, int](g, nil, nil)
		},
		"cannot take this VisibleIf":          func(g *sametick.Game) { sametick.Define[Plain](g, sametick.Ballistic).VisibleIf(nil) },
		"cannot take this CheckState":         func(g *sametick.Game) { sametick.Define[Plain](g, sametick.Ballistic).CheckState(nil) },
		"cannot take this CheckLaunch":        func(g *sametick.Game) { sametick.Define[Plain](g, sametick.Owned).CheckLaunch(nil) },
		"needs a Strike":                      beam(sametick.Present),
		"use Rewound, Present or Attacker":    beam(sametick.Victim),
		"use Present or Victim":               projectile(sametick.Rewound),
		"make it Ballistic, give it an At":    projectile(sametick.Victim),
		"move field N, which is tagged owner": func(g *sametick.Game) { sametick.Define[Secret](g, sametick.InputDriven) },
		"drop its VisibleIf":                  func(g *sametick.Game) { sametick.Define[Plain](g, sametick.InputDriven).VisibleIf(nil) },
		"is a vehicle, so it cannot be Owned": func(g *sametick.Game) { sametick.DefineVehicle(sametick.Define[Plain](g, sametick.Owned), nil) },
		"is made a vehicle twice": func(g *sametick.Game) {
			k := sametick.Define[Plain](g, sametick.Predicted)
			sametick.DefineVehicle(k, nil)
			sametick.DefineVehicle(k, nil)
		},
		"is made a target twice": func(g *sametick.Game) {
			k := sametick.Define[Plain](g, sametick.Predicted)
			sametick.DefineTargets(k, ball)
			sametick.DefineTargets(k, ball)
		},
	} {
		g := sametick.NewGame("test")
		declare(g)
		if err := core.GameOf(g).Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAGameNeedsANameThatCommandsCanUse(t *testing.T) {
	for name, ok := range map[string]bool{"tag-2": true, "": false, "Tag": false, "my game": false, "a/b": false} {
		if err := core.GameOf(sametick.NewGame(name)).Check(); (err == nil) != ok {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestAMistakeInAConfigureHookNamesItsCause(t *testing.T) {
	for want, hook := range map[string]func(*testgame.Glade, *sametick.World){
		"cannot change to this policy":     func(g *testgame.Glade, w *sametick.World) { g.Archers.SetPolicy(w, sametick.Ballistic) },
		"so every machine has all of it":   func(g *testgame.Glade, w *sametick.World) { g.Archers.SetPolicy(w, sametick.InputDriven) },
		"use Present or Victim":            func(g *testgame.Glade, w *sametick.World) { g.Flight.SetRule(w, sametick.Attacker) },
		"SetLag cannot take 2s":            func(g *testgame.Glade, w *sametick.World) { g.Flight.SetLag(w, 2*time.Second) },
		"SetViewDelay cannot take -1ns":    func(_ *testgame.Glade, w *sametick.World) { w.SetViewDelay(-1) },
		"cannot have edition -1: use 0 to": func(g *testgame.Glade, w *sametick.World) { g.Scars.Restart(w, -1) },
	} {
		g := testgame.NewGlade()
		g.Configure(func(w *sametick.World) { hook(g, w) })
		func() {
			defer func() {
				if said, _ := recover().(string); !strings.Contains(said, want) {
					t.Errorf("the panic was %q, which lacks %q", said, want)
				}
			}()
			core.NewWorld(core.GameOf(g.Game), nil, 0)
		}()
	}
}

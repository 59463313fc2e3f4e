package netsim

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// assertShot waits for the first client's one shot, and checks its cause and whether it hit on the screen.
func (m *Match) assertShot(t *testing.T, cause client.Cause, seenHit bool) client.Shot {
	t.Helper()
	m.Run(3 * time.Second)
	all := m.Client(0).TakeShots()
	if len(all) != 1 || all[0].Cause != cause || all[0].SeenHit != seenHit || all[0].Why == "" {
		t.Fatalf("the shots are %v, and not one for %q that was seen to hit: %v", all, cause, seenHit)
	}
	return all[0]
}

// A range is a yard in which the first player explains, and faces a crate that slides across, 10 m away.
type firingRange struct {
	yard
	crate *testgame.Crate
	id    sametick.ID
}

const crateSpeed = 8

func startRange(t *testing.T, options ...Option) firingRange {
	t.Helper()
	r := firingRange{yard: startYard(t, append([]Option{withRTT(150 * ms)}, options...)...)}
	r.crate, r.id = r.addCrate(geom.Vec3{X: -3 * crateSpeed, Z: -10}, geom.Vec3{X: crateSpeed})
	r.explaining()
	return r
}

// shoot fires once, some way to the side of where the crate is drawn.
func (r firingRange) shoot(wide float64) {
	aim, _ := r.drawnCrate(r.id).Pos.Add(geom.Vec3{X: wide}).Sub(r.drawnRunner().Pos).Angles()
	r.Input(0, testgame.Input{Aim: aim, Fire: true})
	r.Run(2 * frame)
	r.Input(0, testgame.Input{Aim: aim})
}

func TestARewoundShotWasTestedWhereItWasSeen(t *testing.T) {
	r := startRange(t)
	drawn := r.drawnCrate(r.id).Pos
	r.shoot(0)
	s := r.assertShot(t, client.Counted, true)
	if s.Target != r.id || s.Kind != "crate" || s.Rule != "Rewound" || s.Seen.Sub(drawn).Len() > 0.3 || s.Tested.Sub(*s.Seen).Len() > 0.002 ||
		s.Rewind < 180*ms || s.Rewind > 280*ms {
		t.Errorf("a shot at %v is told as %v", drawn, s)
	}

	r.shoot(-8)
	if s := r.assertShot(t, client.Missed, false); s.Target != r.id || s.Tested.Sub(*s.Seen).Len() > 0.002 {
		t.Errorf("a near miss is told as %v", s)
	}
}

func TestAShotUnderPresentSaysHowFarTheTargetHadMoved(t *testing.T) {
	r := startRange(t, Set("hits", "present"))
	r.shoot(0)
	s := r.assertShot(t, client.TargetMoved, true)
	if lead := s.Tested.X - s.Seen.X; s.Rewind != 0 || lead < 0.18*crateSpeed || lead > 0.28*crateSpeed {
		t.Errorf("it is told as %v", s)
	}

	r = startRange(t, Set("hits", "present"))
	r.shoot(s.Tested.X - s.Seen.X)
	r.assertShot(t, client.Counted, false)
}

func TestAShotFromTooLongAgoSaysSo(t *testing.T) {
	r := startRange(t, withRTT(700*ms))
	r.shoot(0)
	if s := r.assertShot(t, client.TooOld, true); (s.Rewind-500*ms).Abs() > frame || s.Tested.X < s.Seen.X+1 {
		t.Errorf("it is told as %v", s)
	}
}

func TestEachWayToDenyARayIsNamed(t *testing.T) {
	for _, c := range []struct {
		name    string
		cause   client.Cause
		provoke func(r firingRange)
	}{
		{"no ammunition", client.NotFired, func(r firingRange) { r.runner(0).Ammo = 0 }},
		{"despawned", client.TargetGone, func(r firingRange) { r.Crates.Despawn(r.World(), r.crate) }},
		{"teleported", client.TargetGone, func(r firingRange) { r.Crates.Teleport(r.World(), r.crate) }},
		{"pushed", client.ShooterMoved, func(r firingRange) { r.runner(0).Pos.X += 3 }},
		{"jammed", client.ShooterMoved, func(r firingRange) {
			r.crate.Pos.X = -15
			r.crate.Push(geom.Vec3{X: 40}, 0)
			r.Run(500 * ms)
			r.runner(0).Trigger.Start(r.World(), time.Duration(r.Client(0).World().Tick()-r.World().Tick()+2)*r.game.Duration(1))
		}},
		{"late", client.LateInput, func(r firingRange) {
			r.Input(0, east)
			r.cut(200*ms, &r.Link(0).up)
			r.Run(150 * ms)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := startRange(t)
			c.provoke(r)
			r.shoot(0)
			r.assertShot(t, c.cause, true)
		})
	}
}

func TestAShotAtATargetWhoseStatesWereHeldBackSaysSo(t *testing.T) {
	r := startRange(t, Over(Network{RTT: 100 * ms, Bandwidth: 3000}))
	for i := range 400 {
		r.addCrate(geom.Vec3{X: float64(i), Y: 20}, geom.Vec3{Z: float64(i%7) + 0.37})
	}
	r.Run(5 * time.Second)
	r.crate.Pos.X = 0
	for i := range 20 {
		r.crate.Push(geom.Vec3{X: float64(i%2*2-1) * crateSpeed}, 0)
		r.Run(400 * ms)
		r.shoot(0)
	}
	r.Run(3 * time.Second)
	causes := map[client.Cause]int{}
	for _, s := range r.Client(0).TakeShots() {
		causes[s.Cause]++
	}
	if causes[client.StaleView] == 0 || causes[client.StaleView]+causes[client.TooOld]+causes[client.Counted] != 20 {
		t.Errorf("the causes are %v", causes)
	}
}

// A gallery is a game of standing targets, with what only the server knows to stand in a ray's way.
type gallery struct {
	*Match
	posts sametick.Kind[post]
	rule  sametick.HitRule
	wall  float64 // how far rays go on the server
}

type post struct {
	Pos    geom.Vec2 `net:"range=100,step=0.01"`
	Hidden bool
	Hits   int `net:"max=100"`
}

type gunner struct{ Firing bool }

func startGallery(t *testing.T, xs ...float64) *gallery {
	t.Helper()
	g := sametick.NewGame("gallery")
	l := &gallery{posts: sametick.Define[post](g, sametick.Interpolated), wall: 50}
	gunners := sametick.Define[gunner](g, sametick.Predicted)
	targets := sametick.DefineTargets(l.posts, func(p *post) (geom.Circle, bool) { return geom.Circle{Pos: p.Pos, Radius: 0.5}, true })
	l.posts.VisibleIf(func(_ *sametick.World, p *post, _ sametick.Player) bool { return !p.Hidden })
	g.OnJoin(func(w *sametick.World, p sametick.Player) { gunners.Spawn(w, gunner{}, p) })
	sametick.Drive(gunners, func(w *sametick.World, me *gunner, in testgame.Input) {
		ray := geom.Ray{Dir: geom.Vec3{X: 1}, Length: 50}
		if l.Match != nil && w == l.World() {
			ray.Length = l.wall
		}
		if in.Fire && !me.Firing {
			if hit, ok := targets.Raycast(w, l.rule, ray); ok {
				hit.Entity.Hits++
			}
		}
		me.Firing = in.Fire
	})
	l.Match = Start(t, g, Players(1), withRTT(100*ms))
	for _, x := range xs {
		l.posts.Spawn(l.World(), post{Pos: geom.Vec2{X: math.Abs(x)}, Hidden: x < 0}, sametick.Nobody)
	}
	l.explaining()
	return l
}

func (l *gallery) shoot() {
	l.Input(0, testgame.Input{Fire: true})
	l.Run(2 * frame)
	l.Input(0, still)
}

func TestARayThatEndsSoonerOnTheServerWasBlocked(t *testing.T) {
	l := startGallery(t, 10)
	l.wall = 5
	l.shoot()
	l.assertShot(t, client.Blocked, true)
}

func TestAShotSaysNothingOfAHiddenTargetThatItHit(t *testing.T) {
	for _, xs := range [][]float64{{-5}, {-5, 10}} {
		l := startGallery(t, xs...)
		hidden := l.posts.First(l.World())
		l.shoot()
		l.Run(time.Second)
		s := l.Client(0).TakeShots()[0]
		if hidden.Hits != 1 {
			t.Fatal("the hidden post was not hit, so there is nothing to give away")
		}
		if !slices.Contains([]client.Cause{client.Missed, client.Unknown}, s.Cause) || s.Target == l.posts.ID(l.World(), hidden) ||
			s.Tested != nil && s.Tested.X != 10 {
			t.Errorf("with posts at %v, it is told as %v", xs, s)
		}
	}
}

// startDuel starts a glade in which the first player explains, and the second stands some way east.
func startDuel(t *testing.T, x float64, prepare func(*testgame.Glade)) glade {
	t.Helper()
	g := startGlade(t, prepare, withRTT(150*ms))
	g.placeSecond(x)
	g.explaining()
	return g
}

func TestAClaimedBeamIsExplained(t *testing.T) {
	prepare, do := cheat()
	g := startDuel(t, 2, prepare)
	g.tap(0, stance{Poke: true})
	if s := g.assertShot(t, client.Counted, true); s.Rule != "Attacker" || s.Weapon != "Poke" || s.Tested.X != 2 || s.Rewind < 150*ms {
		t.Errorf("it is told as %v", s)
	}

	g.tap(0, stance{Poke: true, Aim: 2})
	g.assertShot(t, client.Missed, false)

	g.Archers.Teleport(g.World(), g.archer(1))
	g.tap(0, stance{Poke: true})
	g.assertShot(t, client.TargetGone, true)

	g.placeSecond(20)
	do(func(w *sametick.World, a *testgame.Archer) {
		g.Stick.Fire(w, geom.Ray{From: a.Pos.Vec3(), Dir: geom.Vec3{X: 1}, Length: 30}, testgame.Poke{})
	})
	g.assertShot(t, client.Refused, true)
}

func TestAProjectileIsExplained(t *testing.T) {
	prepare, do := cheat()
	g := startDuel(t, 10, prepare)
	g.tap(0, stance{Shoot: true})
	if s := g.assertShot(t, client.Counted, true); s.Rule != "Victim" || s.Weapon != "Arrow" || s.Seen.X != 10 || s.Tested.X != 10 {
		t.Errorf("it is told as %v", s)
	}

	g.tap(0, stance{Shoot: true, Aim: 0.3})
	g.assertShot(t, client.Missed, false)

	do(func(w *sametick.World, _ *testgame.Archer) {
		g.Arrows.Spawn(w, testgame.Arrow{Pos: geom.Vec2{X: 5}}, 1).Fuse.Start(w, time.Second)
	})
	g.assertShot(t, client.Refused, false)
}

func TestEachWayToDenyAProjectileIsNamed(t *testing.T) {
	sidestep := func(g glade) { g.Input(1, stance{Move: geom.Vec2{Y: 1}}) }
	for _, c := range []struct {
		rule    sametick.HitRule
		cause   client.Cause
		provoke func(g glade)
	}{
		{sametick.Victim, client.Dodged, sidestep},
		{sametick.Present, client.TargetMoved, sidestep},
		{sametick.Present, client.TargetGone, func(g glade) { g.Archers.Despawn(g.World(), g.archer(1)) }},
		{sametick.Present, client.Blocked, func(g glade) {
			g.Archers.Spawn(g.World(), testgame.Archer{Pos: geom.Vec2{X: 9}}, sametick.Nobody)
		}},
	} {
		t.Run(string(c.cause), func(t *testing.T) {
			g := startDuel(t, 10, configured(func(g *testgame.Glade, w *sametick.World) {
				g.Flight.SetRule(w, c.rule)
				g.Flight.SetLag(w, 0)
			}))
			g.tap(0, stance{Shoot: true})
			g.Run(290 * ms)
			c.provoke(g)
			g.assertShot(t, c.cause, true)
		})
	}
}

func TestAForeseenProjectileThatTheServerNeverLaunchedWasNotFired(t *testing.T) {
	c := startCircuit(t, withRTT(150*ms)).mountAll()
	c.explaining()
	for _, cause := range []client.Cause{client.Counted, client.NotFired} {
		c.cart(0).Jammed = cause == client.NotFired
		c.Input(0, testgame.Input{Fire: true})
		c.Run(2 * frame)
		c.Input(0, still)
		c.Run(2 * time.Second)
		if all := c.Client(0).TakeShots(); len(all) != 1 || all[0].Cause != cause {
			t.Errorf("the shots are %v, and not one for %q", all, cause)
		}
	}
}

func TestAProjectileThatHasEndedBeforeItIsHeardOfIsExplained(t *testing.T) {
	c := startCircuit(t, Set("sync", "extrapolated"), withRTT(150*ms)).mountAll()
	c.cart(1).Pos.X = 1.2
	c.explaining()
	c.Input(0, testgame.Input{Fire: true})
	c.Run(2 * frame)
	c.Input(0, still)
	c.Run(2 * time.Second)
	if all := c.Client(0).TakeShots(); len(all) != 1 || all[0].Cause != client.Counted || all[0].Target != 2 {
		t.Errorf("the shots are %v", all)
	}
}

func TestARayThatMeetsAnotherTargetFirstWasBlocked(t *testing.T) {
	l := startGallery(t, 10, 5)
	l.rule = sametick.Present
	near := l.posts.Get(l.World(), 3)
	near.Pos.Y = 3
	l.Run(time.Second)
	near.Pos.Y = 0
	l.shoot()
	if s := l.assertShot(t, client.Blocked, true); !strings.Contains(s.Why, "post 3 was in the way") {
		t.Errorf("it is told as %v", s)
	}
}

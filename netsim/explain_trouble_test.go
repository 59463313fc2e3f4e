package netsim

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// A duellist walks up and down, and shoots east.
type duellist struct {
	Pos    geom.Vec2 `net:"range=100,step=0.001"`
	Firing bool
}

// A melee is a deterministic game in which each player has two duellists, and the first player explains.
type melee struct {
	*Match
	duellists sametick.Kind[duellist]
	vehicle   sametick.Vehicle[duellist]
	hits      int // of the first player's, on the server
}

func startMeleeAt(t *testing.T, policy sametick.Policy, tickRate, sendRate int, options ...Option) *melee {
	t.Helper()
	g := sametick.NewGame("melee")
	g.Rates(tickRate, sendRate)
	m := &melee{duellists: sametick.Define[duellist](g, policy)}
	m.vehicle = sametick.DefineVehicle(m.duellists, func(*sametick.World, *duellist, sametick.Player) {})
	targets := sametick.DefineTargets(m.duellists, func(d *duellist) (geom.Circle, bool) { return geom.Circle{Pos: d.Pos, Radius: 0.5}, true })
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		for i := range 2 {
			m.duellists.Spawn(w, duellist{Pos: geom.Vec2{X: 5 * float64(p), Y: 4 * float64(i)}}, p)
		}
	})
	sametick.Drive(m.duellists, func(w *sametick.World, me *duellist, in testgame.Input) {
		if me.Pos.Y = max(min(me.Pos.Y+float64(in.Move.Y*w.Dt()), 9), -9); in.Fire && !me.Firing {
			_, hit := targets.Raycast(w, sametick.Rewound, geom.Ray{From: me.Pos.Vec3(), Dir: eastward.Dir, Length: 9})
			if hit && w == m.World() && m.duellists.Owner(w, me) == m.Client(0).Player() {
				m.hits++
			}
		}
		me.Firing = in.Fire
	})
	m.Match = Start(t, g, append([]Option{Players(2), Over(Network{RTT: 150 * ms, Jitter: 30 * ms, Loss: 0.05})}, options...)...)
	m.explaining()
	return m
}

func TestNoTroubleIsBlamedOnTheRulesOrCountsAHitThatWasNone(t *testing.T) {
	troubles := map[string]func(m *melee, span time.Duration){
		"server stall": func(m *melee, span time.Duration) { m.stalled = m.now + span },
		"hidden tab":   func(m *melee, span time.Duration) { m.players[0].frozen = m.now + span },
		"silence up":   func(m *melee, span time.Duration) { m.cut(span, &m.Link(0).up) },
		"silence down": func(m *melee, span time.Duration) { m.cut(span, &m.Link(0).down) },
		"reconnect": func(m *melee, _ time.Duration) {
			m.players[0].connect()
			m.Run(time.Second)
			m.vehicle.Board(m.World(), m.duellists.First(m.World()), m.players[0].seat)
		},
		"switch": func(m *melee, span time.Duration) {
			m.Client(0).Explain(false)
			m.Run(span / 20)
			m.Client(0).Explain(true)
		},
		"seat": func(m *melee, span time.Duration) {
			d := m.duellists.First(m.World())
			m.vehicle.Exit(m.World(), d)
			m.Run(span / 20)
			m.vehicle.Board(m.World(), d, m.players[0].seat)
		},
	}
	for name, trouble := range troubles {
		for _, policy := range []sametick.Policy{sametick.Predicted, sametick.InputDriven} {
			t.Run(fmt.Sprint(name, " under policy ", policy), func(t *testing.T) {
				m := startMeleeAt(t, policy, 60, 30)
				m.Client(m.Spectate(FairSight)).Explain(true)
				shots, corrections := m.endure(trouble)
				if corrections[client.NotDeterministic] > 0 || name == "silence down" && corrections[client.LateInput] > 0 {
					t.Errorf("the corrections are %v", corrections)
				}
				if counted := shots[client.Counted]; counted == 0 || counted > m.hits || name == "silence up" && shots[client.NotFired] > 0 {
					t.Errorf("the server counted %d hits, and the shots are %v", m.hits, shots)
				}
			})
		}
	}
}

func TestTheServersHitsAreThoseThatCountedAtAnyRates(t *testing.T) {
	for _, rates := range [][2]int{{60, 30}, {20, 20}, {120, 10}} {
		m := startMeleeAt(t, sametick.Predicted, rates[0], rates[1], FirstTick(1<<32-600))
		shots, corrections := m.endure(func(m *melee, span time.Duration) { m.cut(span/8, &m.Link(0).up) })
		if m.hits == 0 || shots[client.Counted] != m.hits || shots[client.Unknown] > 0 || len(corrections) != 1 || corrections[client.LateInput] == 0 {
			t.Errorf("at %v the server counted %d hits, the shots are %v and the corrections %v", rates, m.hits, shots, corrections)
		}
	}
}

// endure has the first player walk and shoot through some bouts of a trouble, and counts the causes that it is given.
func (m *melee) endure(trouble func(m *melee, span time.Duration)) (shots, corrections map[client.Cause]int) {
	shots, corrections = map[client.Cause]int{}, map[client.Cause]int{}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		m.Input(0, testgame.Input{Fire: i%2 == 0 && i < 260, Move: geom.Vec2{Y: float64(i/2%2*2 - 1)}})
		if m.Run(time.Duration(30+random.IntN(200)) * ms); i%40 == 0 && i < 250 {
			trouble(m, time.Duration(random.IntN(2500))*ms)
		}
		for _, shot := range m.Client(0).TakeShots() {
			shots[shot.Cause]++
		}
		for _, c := range m.Client(0).TakeCorrections() {
			corrections[c.Cause]++
		}
	}
	return shots, corrections
}

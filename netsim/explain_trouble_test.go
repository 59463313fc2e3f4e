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
	"github.com/sametick/sametick/server"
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
	seat      sametick.Seat[duellist]
	hits      int // of the first player's, on the server
}

func startMelee(t *testing.T, policy sametick.Policy, options ...Option) *melee {
	t.Helper()
	g := sametick.NewGame("melee")
	m := &melee{duellists: sametick.Define[duellist](g, policy)}
	m.seat = sametick.DefineSeat(m.duellists, func(*sametick.World, *duellist, sametick.Player) {})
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
			m.seat.Take(m.World(), m.duellists.First(m.World()), m.players[0].seat)
		},
		"switch": func(m *melee, span time.Duration) {
			m.Client(0).Explain(false)
			m.Run(span / 20)
			m.Client(0).Explain(true)
		},
		"seat": func(m *melee, span time.Duration) {
			d := m.duellists.First(m.World())
			m.seat.Leave(m.World(), d)
			m.Run(span / 20)
			m.seat.Take(m.World(), d, m.players[0].seat)
		},
	}
	for name, trouble := range troubles {
		for _, policy := range []sametick.Policy{sametick.Predicted, sametick.InputDriven} {
			t.Run(fmt.Sprint(name, " under policy ", policy), func(t *testing.T) {
				m, random, causes := startMelee(t, policy), rand.New(rand.NewPCG(1, 2)), map[client.Cause]int{}
				m.Client(m.Spectate(server.FairSight)).Explain(true)
				for i := range 300 {
					m.Input(0, testgame.Input{Fire: i%2 == 0 && i < 260, Move: geom.Vec2{Y: float64(i/2%2*2 - 1)}})
					if m.Run(time.Duration(30+random.IntN(200)) * ms); i%40 == 0 && i < 250 {
						trouble(m, time.Duration(random.IntN(2500))*ms)
					}
					for _, shot := range m.Client(0).TakeShots() {
						causes[shot.Cause]++
					}
					for _, c := range m.Client(0).TakeCorrections() {
						if c.Cause == client.NotDeterministic || c.Cause == client.LateInput && name == "silence down" {
							t.Error(c)
						}
					}
				}
				if counted := causes[client.Counted]; counted == 0 || counted > m.hits || name == "silence up" && causes[client.NotFired] > 0 {
					t.Errorf("the server counted %d hits, and the causes are %v", m.hits, causes)
				}
			})
		}
	}
}

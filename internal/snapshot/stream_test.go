package snapshot

import (
	"slices"
	"sync"

	"pgregory.net/rapid"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

type scout struct {
	Pos    geom.Vec3 `net:"range=1000,step=0.01,rate=Vel"`
	Vel    geom.Vec3 `net:"range=50,step=0.1"`
	Facing float64   `net:"angle,bits=8"`
	Fuel   float64   `net:"range=10,step=0.01,owner"`
	Ammo   int       `net:"max=100000,owner"`
	Hiding bool
}

type crate struct {
	Pos  geom.Vec3 `net:"range=1000,step=0.01"`
	Team int       `net:"max=2"`
}

type sign struct {
	Count int `net:"max=100000"`
}

// A stream is a world, and for each of its players a sender, a receiver, and the packets and acks between them.
type stream struct {
	rapid.TB
	scouts  sametick.Kind[scout]
	crates  sametick.Kind[crate]
	signs   sametick.Kind[sign]
	w       *sametick.World
	world   *core.World
	history *History
	viewers []*viewer
	workers Workers
	size    int // of a packet
}

type viewer struct {
	player   core.Player
	sender   *Sender
	receiver *Receiver
	packets  []packet
	acks     []Span
}

// A packet goes with what the world was when it was written, worked out without the history.
type packet struct {
	span  Span
	data  []byte
	truth map[core.ID]truth
}

type truth struct {
	Sample
	must, deferred bool
}

func newStream(t rapid.TB, players int, radius float64, budget int) *stream {
	rules := sametick.NewGame("stream")
	s := &stream{
		TB: t, size: 100, scouts: sametick.Define[scout](rules, sametick.Predicted),
		crates: sametick.Define[crate](rules, sametick.Interpolated), signs: sametick.Define[sign](rules, sametick.Interpolated),
	}
	sametick.DefineVehicle(s.scouts, nil)
	s.scouts.LookFrom(func(one *scout) geom.Vec3 { return one.Pos })
	s.crates.Locate(func(one *crate) geom.Vec3 { return one.Pos })
	if radius > 0 {
		rules.Teams(func(_ *sametick.World, p sametick.Player) int { return int(p % 3) })
		s.crates.VisibleToTeam(func(_ *sametick.World, one *crate) int { return one.Team })
		s.scouts.VisibleIf(func(_ *sametick.World, one *scout, _ sametick.Player) bool { return !one.Hiding })
	}
	rules.Configure(func(w *sametick.World) {
		s.scouts.SetRadius(w, radius)
		s.crates.SetRadius(w, radius)
		w.SetBudget(budget)
	})
	g := core.GameOf(rules)
	settings, _ := g.ParseSettings(nil)
	s.world = core.NewWorld(g, settings, 1)
	s.w, s.history = (*sametick.World)(s.world.Handle()), NewHistory(s.world.Game)
	for i := range players {
		p := core.Player(i + 1)
		v := &viewer{player: p, sender: s.history.NewSender(p), receiver: NewReceiver(s.world.Game, p)}
		v.receiver.Added, v.receiver.Passed = func(*Track) {}, func(*Track) {}
		s.viewers, s.world.Players = append(s.viewers, v), append(s.world.Players, p)
	}
	return s
}

// snapshot sends everyone the next snapshot.
func (s *stream) snapshot() {
	s.world.Tick += 2
	s.history.Capture(s.world)
	var senders []*Sender
	for _, v := range s.viewers {
		senders = append(senders, v.sender)
	}
	truths := make([]map[core.ID]truth, len(s.viewers))
	s.history.Send(senders, s.workers, func(p *Packet, client int) {
		v := s.viewers[client]
		truths[client] = map[core.ID]truth{}
		for first := core.ID(1); first <= LastID; {
			var w wire.Writer
			span := p.Write(v.sender, &w, s.size, first, LastID)
			if v.sender.Spent(len(w.Bytes())); span.Last < first || len(w.Bytes()) > s.size {
				panic("a packet is empty or too long")
			}
			v.packets, first = append(v.packets, packet{span, w.Bytes(), truths[client]}), span.Last+1
		}
	})
	for i, v := range s.viewers {
		for _, st := range s.history.stores {
			for _, one := range st.live {
				if e := one.entity; s.world.MaySee(v.player, e) {
					now := Sample{s.history.Newest, e.Life, e.Owner, s.world.RowOf(e.Kind.Schema, e.Data)}
					truths[i][e.ID] = truth{now, s.world.MustSee(v.player, e), s.world.Tuning.Budget > 0 && !v.sender.now.fresh.has(one.place)}
				}
			}
		}
	}
	s.world.Sweep(func(e *core.Entity) bool { return e.Absent })
}

// deliver reads a packet, after which the receiver must hold just what the server did.
func (s *stream) deliver(v *viewer, p packet) {
	c, r := v.receiver, wire.NewReader(p.data)
	if !c.Wants(p.span.Number) {
		return
	}
	inTime := c.Read(&r, p.span.Number)
	if r.Close() != nil || c.span != p.span || !inTime && p.span.Number >= c.Newest {
		s.Fatalf("%+v could not be read", p.span)
	}
	if !inTime {
		return
	}
	c.Commit()
	v.acks = append(v.acks, p.span)
	for id, want := range p.truth {
		if _, listed := slices.BinarySearch(c.ids, id); p.span.holds(id) && want.must && !listed {
			s.Fatalf("snapshot %d lacks entity %d", p.span.Number, id)
		}
	}
	for _, id := range c.ids {
		want, allowed := p.truth[id]
		var got *Sample
		if t := c.Find(id); t != nil {
			got = t.at(p.span.Number)
		}
		if !allowed || (got == nil) != want.deferred ||
			got != nil && (!got.continues(&want.Sample) || !c.Find(id).Kind.Schema.Same(want.Audience(v.player), got.Row, want.Row)) {
			s.Fatalf("entity %d in snapshot %d is %+v, want %+v", id, p.span.Number, got, want)
		}
	}
	for _, t := range within(c.Tracks, p.span.First, p.span.Last) {
		if got := t.atOrBefore(p.span.Number); got != nil && !got.Gone() && !slices.Contains(c.ids, t.ID) {
			s.Fatalf("entity %d lingers in snapshot %d", t.ID, p.span.Number)
		}
	}
}

// exchange sends a snapshot that arrives and is acked at once, and returns what each player got.
func (s *stream) exchange() (sent [][]byte) {
	for _, v := range s.viewers {
		v.packets = nil
	}
	s.snapshot()
	for _, v := range s.viewers {
		var all []byte
		for _, p := range v.packets {
			s.deliver(v, p)
			v.sender.Delivered(p.span)
			all = append(all, p.data...)
		}
		v.packets, sent = nil, append(sent, all)
	}
	return sent
}

// goroutines are Workers that count their jobs.
type goroutines struct{ count, jobs int }

func (g *goroutines) Count() int { return g.count }

func (g *goroutines) Run(job func(worker int)) {
	var all sync.WaitGroup
	for worker := range g.count {
		all.Go(func() { job(worker) })
	}
	all.Wait()
	g.jobs++
}

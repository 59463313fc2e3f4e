package snapshot

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/internal/wire"
)

const viewer = 1

// A stream is a world, a sender, a receiver, and the packets and acks between them.
type stream struct {
	rapid.TB
	rules    *testgame.Game
	world    *core.World
	history  *History
	sender   *Sender
	receiver *Receiver
	packets  []packet
	acks     []Span
}

type packet struct {
	span Span
	data []byte
}

func newStream(t rapid.TB) *stream {
	rules := testgame.New()
	sametick.DefineSeat(rules.Runners, nil)
	g := core.GameOf(rules.Game)
	s := &stream{TB: t, rules: rules, world: core.NewWorld(g, []int{0}, 1), history: NewHistory(g), receiver: NewReceiver(g, viewer)}
	s.sender, s.receiver.Added, s.receiver.Passed = s.history.NewSender(viewer), func(*Track) {}, func(*Track) {}
	return s
}

func (s *stream) change(t *rapid.T) {
	w, kind := (*sametick.World)(s.world.Handle()), s.rules.Runners
	runners := slices.Collect(kind.All(w))
	action := rapid.IntRange(0, 6).Draw(t, "change")
	if len(runners) == 0 || action == 0 {
		kind.Spawn(w, testgame.Runner{}, sametick.Player(rapid.IntRange(0, 2).Draw(t, "owner")))
		return
	}
	switch r := rapid.SampledFrom(runners).Draw(t, "runner"); action {
	case 1:
		kind.Despawn(w, r)
	case 2:
		kind.Teleport(w, r)
	case 3:
		r.Ammo++
	case 4:
		s.world.Find(s.world.Game.Kinds[0], core.ID(kind.ID(w, r))).Owner = core.Player(rapid.IntRange(0, 2).Draw(t, "sitter"))
	default:
		r.Pos.X = rapid.Float64Range(-1000, 1000).Draw(t, "x")
	}
}

// snapshot sends the next snapshot in packets that hold an entity or two.
func (s *stream) snapshot() {
	s.world.Tick += 2
	s.history.Capture(s.world)
	for first := core.ID(1); first <= LastID; {
		var w wire.Writer
		span := s.sender.Write(&w, 40, first, LastID)
		s.packets, first = append(s.packets, packet{span, w.Bytes()}), span.Last+1
	}
}

// deliver reads a packet, after which the receiver must hold just what the server did.
func (s *stream) deliver(p packet) {
	if !s.receiver.Wants(p.span.Number) {
		return
	}
	r := wire.NewReader(p.data)
	if s.receiver.Read(&r, p.span.Number); r.Close() != nil || s.receiver.span != p.span {
		s.Fatalf("%+v could not be read", p.span)
	}
	s.receiver.Commit()
	s.acks = append(s.acks, p.span)
	if s.history.Newest-p.span.Number >= Reach(s.world.Game) {
		return
	}
	for id := p.span.First; id <= min(p.span.Last, 200); id++ {
		var want, got *Sample
		if i, ok := search(s.history.tracks, id); ok {
			want = s.history.tracks[i].at(p.span.Number)
		}
		track := s.receiver.Find(id)
		if track != nil {
			got = track.at(p.span.Number)
		}
		there := want != nil && !want.Gone()
		if there != (got != nil && !got.Gone()) ||
			there && (!got.continues(want) || !track.Kind.Schema.Same(want.Audience(viewer), got.Row, want.Row)) {
			s.Fatalf("entity %d in snapshot %d is %+v, want %+v", id, p.span.Number, got, want)
		}
	}
}

func takeOne[E any](t *rapid.T, list *[]E) E {
	if len(*list) == 0 {
		t.Skip()
	}
	i := len(*list) - 1 - rapid.IntRange(0, len(*list)-1).Draw(t, "age")
	item := (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return item
}

func TestAReceiverHoldsWhatWasSentInAnyOrderOfLossAndDelay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStream(t)
		t.Repeat(map[string]func(*rapid.T){
			"change": func(t *rapid.T) {
				s.change(t)
				s.snapshot()
			},
			"wait": func(t *rapid.T) {
				for range rapid.SampledFrom([]int{1, 7, 8, 31, 32, 33, 39, 40, 41}).Draw(t, "snapshots") {
					s.snapshot()
				}
			},
			"deliver": func(t *rapid.T) { s.deliver(takeOne(t, &s.packets)) },
			"ack":     func(t *rapid.T) { s.sender.Delivered(takeOne(t, &s.acks)) },
			"clear up": func(*rapid.T) {
				s.packets = nil
				s.snapshot()
				for _, p := range s.packets {
					s.deliver(p)
					s.sender.Delivered(p.span)
				}
				s.packets = nil
			},
		})
	})
}

func TestALatePacketCannotReviveWhatWasDespawnedDuringABlackout(t *testing.T) {
	s := newStream(t)
	w := (*sametick.World)(s.world.Handle())
	runner := s.rules.Runners.Spawn(w, testgame.Runner{}, sametick.Nobody)
	s.snapshot()
	s.deliver(s.packets[0])
	for range 50 {
		s.snapshot()
	}
	s.rules.Runners.Despawn(w, runner)
	s.snapshot()
	late, end := s.packets[50], s.packets[51]
	s.deliver(end)
	s.sender.Delivered(end.span)
	s.deliver(late)
	s.snapshot()
	s.deliver(s.packets[52])
}

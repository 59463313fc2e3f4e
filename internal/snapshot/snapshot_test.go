package snapshot

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

func (s *stream) anywhere(width float64) geom.Vec3 {
	return geom.Vec3{X: (s.w.Random() - 0.5) * width, Y: s.w.Random(), Z: (s.w.Random() - 0.5) * width}
}

func (s *stream) change(t *rapid.T) {
	w, scouts := s.w, slices.Collect(s.scouts.All(s.w))
	action := rapid.IntRange(0, 11).Draw(t, "change")
	if len(scouts) == 0 || action == 0 {
		s.scouts.Spawn(w, scout{Pos: s.anywhere(40)}, sametick.Player(rapid.IntRange(0, 2).Draw(t, "owner")))
		return
	}
	switch r := rapid.SampledFrom(scouts).Draw(t, "scout"); action {
	case 1:
		s.scouts.Despawn(w, r)
	case 2:
		s.scouts.Teleport(w, r)
	case 3:
		r.Ammo, r.Fuel = r.Ammo+1, w.Random()
	case 4:
		s.world.Find(s.world.Game.Kinds[0], core.ID(s.scouts.ID(w, r))).Owner = core.Player(rapid.IntRange(0, 2).Draw(t, "sitter"))
	case 5:
		r.Hiding = !r.Hiding
	case 6:
		r.Pos.X = rapid.Float64Range(-1000, 1000).Draw(t, "x")
	case 7:
		for range rapid.SampledFrom([]int{1, 3, 70}).Draw(t, "crates") {
			s.crates.Spawn(w, crate{s.anywhere(60), w.RandomInt(3)}, sametick.Nobody)
		}
		s.signs.Spawn(w, sign{}, sametick.Nobody)
	case 8:
		share := rapid.SampledFrom([]float64{0.3, 1}).Draw(t, "share")
		for c := range s.crates.All(w) {
			if w.Random() < share {
				s.crates.Despawn(w, c)
			}
		}
	default:
		s.stir(rapid.SampledFrom([]float64{0.3, 1}).Draw(t, "share"))
	}
}

// stir moves a share of the entities a little.
func (s *stream) stir(share float64) {
	for r := range s.scouts.All(s.w) {
		if s.w.Random() < share && math.Abs(r.Pos.X) < 900 {
			r.Vel, r.Facing = s.anywhere(90), r.Facing+1
			r.Pos = r.Pos.Add(r.Vel.Scale(1.0 / 30))
		}
	}
	for c := range s.crates.All(s.w) {
		if s.w.Random() < share {
			c.Pos = c.Pos.Add(s.anywhere(2))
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
		s := newStream(t, 2, rapid.SampledFrom([]float64{0, 20}).Draw(t, "radius"), rapid.SampledFrom([]int{0, 0, 1, 3000}).Draw(t, "budget"))
		anyone := rapid.SampledFrom([]int{0, 1})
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
			"deliver": func(t *rapid.T) {
				v := s.viewers[anyone.Draw(t, "viewer")]
				s.deliver(v, takeOne(t, &v.packets))
			},
			"ack": func(t *rapid.T) {
				v := s.viewers[anyone.Draw(t, "viewer")]
				v.sender.Delivered(takeOne(t, &v.acks))
			},
			"play on a bad link": func(t *rapid.T) {
				for range 8 {
					s.change(t)
					s.snapshot()
					s.passSome()
				}
			},
			"clear up": func(*rapid.T) { s.exchange() },
		})
	})
}

// passSome delivers or loses most of the packets and acks that are on their way, and delays the rest.
func (s *stream) passSome() {
	for _, v := range s.viewers {
		v.acks = slices.DeleteFunc(v.acks, func(span Span) bool {
			if s.w.Random() < 0.5 {
				v.sender.Delivered(span)
			}
			return s.w.Random() < 0.7
		})
		v.packets = slices.DeleteFunc(v.packets, func(p packet) bool {
			luck := s.w.Random()
			if luck < 0.6 {
				s.deliver(v, p)
			}
			return luck < 0.8
		})
	}
}

func TestALatePacketCannotReviveWhatWasDespawnedDuringABlackout(t *testing.T) {
	s := newStream(t, 1, 0, 0)
	v, runner := s.viewers[0], s.scouts.Spawn(s.w, scout{}, sametick.Nobody)
	s.snapshot()
	s.deliver(v, v.packets[0])
	for range 50 {
		s.snapshot()
	}
	s.scouts.Despawn(s.w, runner)
	s.snapshot()
	late, end := v.packets[50], v.packets[51]
	s.deliver(v, end)
	v.sender.Delivered(end.span)
	s.deliver(v, late)
	s.snapshot()
	s.deliver(v, v.packets[52])
}

func TestADamagedPacketIsRefusedOrLeavesTheTracksInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStream(t, 1, 20, 3000)
		for range 12 {
			s.change(t)
			s.exchange()
		}
		s.stir(1)
		s.snapshot()
		v := s.viewers[0]
		for range 20 {
			data := slices.Clone(rapid.SampledFrom(v.packets).Draw(t, "packet").data)
			data[rapid.IntRange(0, len(data)-1).Draw(t, "byte")] ^= rapid.Byte().Draw(t, "flips")
			r := wire.NewReader(data)
			if number := v.receiver.Newest + rapid.Int64Range(1-MaxLateness, 2).Draw(t, "number"); v.receiver.Read(&r, number) && !r.Failed() {
				v.receiver.Commit()
			}
			for i, track := range v.receiver.Tracks {
				if track.Newest() == nil || i > 0 && v.receiver.Tracks[i-1].ID >= track.ID {
					t.Fatalf("track %d is empty or out of order", track.ID)
				}
			}
		}
	})
}

func TestAServerCannotListEntitiesWithoutEnd(t *testing.T) {
	c := newStream(t, 1, 0, 0).viewers[0].receiver
	for _, count := range []int64{maxListed, maxListed + 1} {
		var w wire.Writer
		for _, n := range []int64{0, 0, int64(opAwaited), count - 1} {
			w.Count(n)
		}
		for range count {
			w.Count(0)
		}
		w.Count(int64(opEnd))
		w.Bool(false)
		r := wire.NewReader(w.Bytes())
		if c.Read(&r, 1); r.Failed() != (count > maxListed) {
			t.Errorf("a list of %d was wrongly judged", count)
		}
	}
}

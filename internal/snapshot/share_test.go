package snapshot

import (
	"bytes"
	"math/bits"
	"slices"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

func (s *stream) populate(crates int, width float64) {
	s.size = 1100
	for _, v := range s.viewers {
		s.scouts.Spawn(s.w, scout{Pos: s.anywhere(width)}, sametick.Player(v.player))
	}
	for range crates {
		s.crates.Spawn(s.w, crate{Pos: s.anywhere(width)}, sametick.Nobody)
	}
}

// codes returns how many entities the newest snapshot's books hold.
func (s *stream) codes() (count int) {
	for _, b := range s.history.books[:s.history.booksOpen] {
		for _, p := range s.history.pages {
			count += bits.OnesCount64(b.coded[p.slot])
		}
	}
	return count
}

func TestAnEntityIsCodedOnceForAllWhoHaveTheSameBaselines(t *testing.T) {
	s := newStream(t, 8, 0, 0)
	s.populate(100, 60)
	for range 5 {
		s.stir(1)
		s.exchange()
	}
	if s.codes() != 108 {
		t.Errorf("108 entities were coded %d times", s.codes())
	}
	s.stir(1)
	s.snapshot()
	s.deliver(s.viewers[0], s.viewers[0].packets[0])
	s.viewers[0].sender.Delivered(s.viewers[0].packets[0].span)
	if s.stir(1); s.exchange() != nil && s.codes() != 216 {
		t.Errorf("for two sets of baselines they were coded %d times", s.codes())
	}
}

func TestClientsWithMoreBaselinesThanThereAreBooksAreServedApart(t *testing.T) {
	s := newStream(t, 2*maxBooks, 0, 0)
	s.populate(0, 60)
	for range 12 {
		s.stir(1)
		s.snapshot()
		s.passSome()
	}
	if s.stir(1); s.exchange() != nil && s.history.booksOpen != maxBooks {
		t.Errorf("%d books were opened", s.history.booksOpen)
	}
}

func TestEntitiesAtRestCostNoBytesAndNoCoding(t *testing.T) {
	var sizes []int
	for _, crates := range []int{1, 1500} {
		s := newStream(t, 1, 0, 0)
		s.populate(crates, 60)
		s.exchange()
		if sizes = append(sizes, len(s.exchange()[0])); s.codes() != 0 {
			t.Errorf("%d were coded", s.codes())
		}
	}
	if sizes[0] != sizes[1] || sizes[1] > 2 {
		t.Errorf("snapshots of 1 and of 1,500 took %v bytes", sizes)
	}
}

func TestWorkersSendTheSameBytesAsOneCoreDoes(t *testing.T) {
	alone, shared, crew := newStream(t, 100, 20, 0), newStream(t, 100, 20, 0), &goroutines{count: 3}
	shared.workers = crew
	alone.populate(1000, 300)
	shared.populate(1000, 300)
	for range 4 {
		alone.stir(0.9)
		shared.stir(0.9)
		if !slices.EqualFunc(alone.exchange(), shared.exchange(), bytes.Equal) {
			t.Fatal("the packets differ")
		}
	}
	if crew.jobs == 0 {
		t.Error("the workers were not used")
	}
}

func TestASmallRoomWakesNoWorker(t *testing.T) {
	s, crew := newStream(t, 16, 0, 0), &goroutines{count: 3}
	s.workers = crew
	if s.populate(100, 60); s.exchange() != nil && crew.jobs != 0 {
		t.Errorf("they were given %d jobs", crew.jobs)
	}
}

func TestHowAHiddenEntityMovesChangesNoBitOfAnothersPackets(t *testing.T) {
	var runs [2][]byte
	for i := range runs {
		s := newStream(t, 2, 20, 0)
		seen, hidden := s.scouts.Spawn(s.w, scout{}, 1), s.scouts.Spawn(s.w, scout{Hiding: true}, 2)
		for step := range 10 {
			seen.Pos.X += 0.1
			hidden.Pos.Z = float64(i * step * step * step % 17)
			runs[i] = append(runs[i], s.exchange()[0]...)
		}
	}
	if !bytes.Equal(runs[0], runs[1]) {
		t.Errorf("%x and %x", runs[0], runs[1])
	}
}

func TestTheHistoryLetsGoOfWhatIsLongGone(t *testing.T) {
	s := newStream(t, 1, 0, 0)
	s.signs.Spawn(s.w, sign{}, sametick.Nobody)
	for range 400 {
		s.crates.DespawnAll(s.w)
		for range 10 {
			s.crates.Spawn(s.w, crate{Pos: geom.Vec3{X: 1}}, sametick.Nobody)
		}
		s.exchange()
	}
	if cells := len(s.history.stores[1].weights); s.history.slots > 10 || cells > 420 || len(s.viewers[0].receiver.Tracks) > 440 {
		t.Errorf("%d pages, %d cells and %d tracks are kept", s.history.slots, cells, len(s.viewers[0].receiver.Tracks))
	}
}

package link

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/wire"
)

const step = 10 * time.Millisecond

// An end is a link, and the packets that it has sent and nobody has yet carried.
type end struct {
	*Link[int]
	t         *testing.T
	ordered   bool
	sent      [][]byte
	delivered []int
	messages  [][]byte
}

func (e *end) Ordered() bool { return e.ordered }

func (e *end) Close() {}

type sink struct{ *end }

func (s sink) Send(packet []byte) bool {
	if len(packet) > MaxPacket {
		s.t.Errorf("a packet has %d bytes", len(packet))
	}
	s.sent = append(s.sent, slices.Clone(packet))
	return true
}

func newEnd(t *testing.T, ordered bool) *end {
	t.Helper()
	e := &end{t: t, ordered: ordered}
	e.Link = New(0, sink{e}, MaxMessage, func(note int) { e.delivered = append(e.delivered, note) })
	return e
}

func (e *end) packet(now time.Duration, note int) []byte {
	e.Begin(now, FullRoom)
	e.Send(now, note)
	packet := e.sent[0]
	e.sent = e.sent[:0]
	return packet
}

func (e *end) receive(now time.Duration, data []byte) error {
	var p Packet
	if err := e.Open(&p, data); err != nil {
		return err
	}
	if err := p.Body.Close(); err != nil {
		return err
	}
	e.Accept(now, &p)
	for {
		message, err := e.Next()
		if message == nil {
			return err
		}
		e.messages = append(e.messages, slices.Clone(message))
	}
}

func (e *end) queue(message []byte) {
	e.t.Helper()
	if err := e.Queue(message); err != nil {
		e.t.Fatal(err)
	}
}

// exchange has both ends send a packet each step, over a path that loses, delays,
// reorders and duplicates. It returns the notes of a's packets that b accepted.
func exchange(a, b *end, steps int, loss float64, each func(i int)) (accepted []int) {
	random := rand.New(rand.NewPCG(1, 2))
	due := map[int][]func(){}
	for i := range steps {
		now := time.Duration(i) * step
		each(i)
		for _, way := range [][2]*end{{a, b}, {b, a}} {
			packet := way[0].packet(now, i)
			for range 1 + random.IntN(20)/19 {
				if at := i + 5 + random.IntN(6); random.Float64() >= loss {
					due[at] = append(due[at], func() {
						if err := way[1].receive(time.Duration(at)*step, packet); err == nil && way[1] == b {
							accepted = append(accepted, i)
						} else if err != nil && !errors.Is(err, ErrStale) {
							a.t.Fatalf("packet %d: %v", i, err)
						}
					})
				}
			}
		}
		for _, deliver := range due[i] {
			deliver()
		}
		delete(due, i)
	}
	return accepted
}

func TestExactlyThePacketsThatArrivedAreAckedPastTheEndOfTheirNumbers(t *testing.T) {
	assertAcksExact(t, 0, 70_000)
	assertAcksExact(t, 1<<32-500, 2000)
}

func assertAcksExact(t *testing.T, first int64, steps int) {
	t.Helper()
	a, b := newEnd(t, false), newEnd(t, false)
	for _, e := range []*end{a, b} {
		e.Link.sent, e.acked, e.newest = first, first, first
	}
	accepted := exchange(a, b, steps, 0.1, func(int) {})
	settled := func(notes []int) []int {
		return slices.DeleteFunc(slices.Sorted(slices.Values(notes)), func(i int) bool { return i > steps-50 })
	}
	if got, want := settled(a.delivered), settled(accepted); !slices.Equal(got, want) || len(slices.Compact(want)) != len(got) {
		t.Errorf("%d packets were reported delivered, and %d accepted", len(got), len(want))
	}
	if math.Abs(a.Loss-0.1) > 0.04 || a.Repeats() != 2 {
		t.Errorf("the loss is put at %v, with %d repeats", a.Loss, a.Repeats())
	}
}

func TestACleanLinkStopsRepeating(t *testing.T) {
	a := newEnd(t, false)
	exchange(a, newEnd(t, false), 1000, 0, func(int) {})
	if a.Repeats() != 0 {
		t.Errorf("the loss is put at %v", a.Loss)
	}
}

func TestMessagesFarApartBothArriveOnce(t *testing.T) {
	a, b := newEnd(t, false), newEnd(t, false)
	exchange(a, b, 40_200, 0.1, func(i int) {
		if i%40_000 == 0 {
			a.queue([]byte{byte(i / 40_000)})
		}
	})
	if len(b.messages) != 2 || b.messages[0][0] != 0 || b.messages[1][0] != 1 {
		t.Errorf("got %v", b.messages)
	}
}

func TestMessagesOfEverySizeArriveInOrderThroughLoss(t *testing.T) {
	a, b := newEnd(t, false), newEnd(t, false)
	random := rand.NewChaCha8([32]byte{})
	var want [][]byte
	exchange(a, b, 12_000, 0.1, func(i int) {
		if i < 6000 {
			message := make([]byte, i%500)
			if i == 100 {
				message = make([]byte, MaxMessage)
			}
			_, _ = random.Read(message)
			want = append(want, message)
			a.queue(message)
		}
	})
	if !slices.EqualFunc(b.messages, want, bytes.Equal) {
		t.Errorf("%d of %d messages arrived, or some were changed", len(b.messages), len(want))
	}
}

func TestAHurriedLinkSendsLargeChunksTwiceThroughLoss(t *testing.T) {
	for _, hurried := range []bool{false, true} {
		a := newEnd(t, false)
		a.Loss, a.Hurried = 0.05, hurried
		a.queue(make([]byte, 2*smallChunk))
		a.packet(0, 1)
		if again := len(a.packet(step, 2)) > smallChunk; again != hurried || len(a.packet(2*step, 3)) > smallChunk {
			t.Errorf("hurried %v: sent again %v", hurried, again)
		}
	}
}

func TestAnOrderedLinkSendsEverythingOnce(t *testing.T) {
	a := newEnd(t, true)
	a.queue([]byte("hello"))
	a.packet(0, 7)
	if !slices.Equal(a.delivered, []int{7}) || a.Due(time.Hour) != 0 {
		t.Errorf("delivered %v, with %d bytes due", a.delivered, a.Due(time.Hour))
	}
}

func TestSettledMeansThatNoMessageIsMissing(t *testing.T) {
	a, b := newEnd(t, false), newEnd(t, false)
	a.queue(make([]byte, 2*smallChunk))
	for i, want := range []bool{true, false} {
		var p Packet
		if err := b.Open(&p, a.packet(time.Duration(i)*step, 0)); err != nil || p.Settled != want {
			t.Errorf("packet %d: settled is %v, error %v", i, p.Settled, err)
		}
	}
}

func TestAPacketOvertakenByTooManyIsStale(t *testing.T) {
	a, b := newEnd(t, false), newEnd(t, false)
	var packets [][]byte
	for range AckWindow + 2 {
		packets = append(packets, a.packet(0, 0))
	}
	for _, c := range []struct {
		index int
		want  error
	}{{AckWindow + 1, nil}, {0, ErrStale}, {1, nil}, {1, ErrStale}} {
		if err := b.receive(0, packets[c.index]); !errors.Is(err, c.want) {
			t.Errorf("packet %d: got %v, want %v", c.index, err, c.want)
		}
	}
}

func TestAnAckOfWhatWasNeverSentIsMalformed(t *testing.T) {
	a, b, stranger := newEnd(t, false), newEnd(t, false), newEnd(t, false)
	if err := b.receive(0, a.packet(0, 0)); err != nil {
		t.Fatal(err)
	}
	if err := stranger.receive(0, b.packet(0, 0)); !errors.Is(err, wire.ErrMalformed) {
		t.Errorf("got %v", err)
	}
}

func TestWhatWaitsForASilentEndIsBounded(t *testing.T) {
	a := newEnd(t, false)
	if err := a.Queue(make([]byte, MaxMessage+1)); err == nil {
		t.Error("a message over the limit was taken")
	}
	for range MaxBacklog/MaxMessage - 1 {
		a.queue(make([]byte, MaxMessage))
	}
	if err := a.Queue(make([]byte, MaxMessage)); !errors.Is(err, ErrBacklog) {
		t.Errorf("got %v", err)
	}
	for range 3 * maxInFlight {
		a.packet(0, 0)
	}
	if len(a.inFlight) > maxInFlight || len(a.outbox.unacked) != chunkWindow {
		t.Errorf("%d packets and %d chunks are in flight", len(a.inFlight), len(a.outbox.unacked))
	}
}

func TestAMessageOverTheReceiversLimitIsRefusedAtItsFirstChunk(t *testing.T) {
	a, b := newEnd(t, false), newEnd(t, false)
	b.inbox.maxMessage = 10
	a.queue(make([]byte, 10))
	a.queue(make([]byte, MaxMessage))
	if err := b.receive(0, a.packet(0, 0)); err == nil || len(b.messages) != 1 {
		t.Errorf("got %d messages and %v", len(b.messages), err)
	}
}

func TestTheMemoryOfABurstIsLetGo(t *testing.T) {
	a, b := newEnd(t, false), newEnd(t, false)
	a.queue(make([]byte, 4*keptBuffer))
	exchange(a, b, 300, 0.1, func(int) {})
	if len(b.messages) != 1 || cap(a.outbox.stream) > keptBuffer || cap(b.inbox.stream) > keptBuffer {
		t.Errorf("after %d messages, the ends hold %d and %d bytes", len(b.messages), cap(a.outbox.stream), cap(b.inbox.stream))
	}
}

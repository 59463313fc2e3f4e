package link_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/fuzz"
	"github.com/sametick/sametick/internal/link"
)

const longest = 2000

// A party is a link, with what it has sent and had.
type party struct {
	*link.Link[int]
	sent, messages [][]byte
	delivered      map[int]int
	packet         link.Packet
	broken         bool
}

type wireOf struct{ *party }

func (w wireOf) Send(packet []byte) bool {
	w.sent = append(w.sent, bytes.Clone(packet))
	return true
}

func (wireOf) Ordered() bool { return false }

func (wireOf) Close() {}

func newParty() *party {
	p := &party{delivered: map[int]int{}}
	p.Link = link.New(0, wireOf{p}, longest, func(note int) { p.delivered[note]++ })
	return p
}

func (p *party) speak(now time.Duration) []byte {
	p.Begin(now, link.FullRoom)
	p.Send(now, len(p.sent))
	return p.sent[len(p.sent)-1]
}

func (p *party) hear(now time.Duration, packet []byte) error {
	if err := p.Open(&p.packet, packet); err != nil {
		return err
	}
	if err := p.packet.Body.Close(); err != nil {
		return err
	}
	for p.Accept(now, &p.packet); !p.broken; {
		message, err := p.Next()
		if p.broken = err != nil; message == nil {
			break
		}
		p.messages = append(p.messages, bytes.Clone(message))
	}
	return nil
}

// FuzzLink gives any packets to a link that has messages of its own to send.
func FuzzLink(f *testing.F) {
	a, b := newParty(), newParty()
	var steps []fuzz.Step
	for i, size := range []int{0, 3, 300, 1, 40, 0, 0, 9, 0, 0, 0, 0} {
		now := time.Duration(i) * 30 * time.Millisecond
		if err := a.Queue(bytes.Repeat([]byte{byte(i)}, size)); err != nil {
			f.Fatal(err)
		}
		if packet := a.speak(now); i%4 != 1 {
			steps = append(steps, fuzz.Step{Op: 3, Data: packet})
			_ = errors.Join(b.hear(now, packet), a.hear(now, b.speak(now))) // The seed need not be flawless.
		}
	}
	f.Add(fuzz.Script(steps...))
	f.Add(fuzz.Script(steps[2], steps[1], steps[0], steps[1]))
	f.Fuzz(func(t *testing.T, script []byte) {
		fuzz.Within(t, 2<<20+16*len(script), func() { converse(t, fuzz.Steps(script)) })
	})
}

func converse(t *testing.T, steps []fuzz.Step) {
	p, now, given := newParty(), time.Duration(0), 0
	for _, s := range steps {
		now += time.Duration(s.Op) * 10 * time.Millisecond
		for _, packet := range s.Amended() {
			if given += len(packet); p.hear(now, packet) == nil && !errors.Is(p.hear(now, packet), link.ErrStale) {
				t.Fatalf("%x was taken twice", packet)
			}
		}
		if err := p.Queue(make([]byte, s.Op)); err != nil {
			t.Fatal(err)
		}
		if size := len(p.speak(now)); size > link.MaxPacket || !(p.Loss >= 0 && p.Loss <= 1) || p.ReplyTime() < 0 {
			t.Fatalf("it sent %d bytes, and sees a loss of %v and a reply time of %v", size, p.Loss, p.ReplyTime())
		}
	}
	for _, message := range p.messages {
		if given -= len(message) + 1; given < 0 || len(message) > longest {
			t.Fatalf("a message of %d bytes is over the limit, or more than was sent", len(message))
		}
	}
	for note, times := range p.delivered {
		if times > 1 {
			t.Fatalf("packet %d arrived %d times", note+1, times)
		}
	}
}

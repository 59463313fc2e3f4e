package hosting

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/fuzz"
)

// An op's remainder by these says what its step does, and the quotient picks who does it to whom.
const (
	sendsPacket = iota
	sendsMessage
	leavesCheckpoint
	deeds
)

var pairs = [][2]Peer{{3, 1}, {3, 2}, {2, 1}, {1, 2}, {1, 3}, {2, 3}}

// FuzzMember has the host, its successor and a guest say anything to each other.
func FuzzMember(f *testing.F) {
	p := gather(f, 3)
	var overheard []fuzz.Step
	p.meddle = func(l *letter) {
		if l.packet[0]&^sessionMask != gameLane {
			overheard = append(overheard, fuzz.Step{Op: byte(deeds * slices.Index(pairs, [2]Peer{l.from, l.to})), Data: l.packet})
		}
	}
	checkpoint := p.at(1).room.checkpoint()
	p.at(3).Signal(2, "an offer")
	p.run(calmInterval + step)
	f.Add(fuzz.Script(overheard...))
	f.Add(fuzz.Script(fuzz.Step{Op: sendsMessage, Data: []byte{topicSignal, 0, 0, 0, 2, 'h', 'i'}}))
	f.Add(fuzz.Script(fuzz.Step{Op: 3*deeds + sendsMessage, Data: appendDelta([]byte{topicCheckpoint}, p.at(2).backup, checkpoint)}))
	f.Add(fuzz.Script(fuzz.Step{Op: leavesCheckpoint, Data: checkpoint}))
	f.Fuzz(func(t *testing.T, script []byte) {
		fuzz.Within(t, 32<<20+64*len(script), func() { meddle(t, fuzz.Steps(script)) })
	})
}

func meddle(t *testing.T, steps []fuzz.Step) {
	p, guestAlone := gather(t, 3), true
	for _, m := range p.machines {
		m.config.OnPanic = func(problem any) { panic(problem) }
	}
	for _, s := range steps[:min(len(steps), 32)] {
		pair := pairs[int(s.Op/deeds)%len(pairs)]
		guestAlone = guestAlone && pair[0] == 3 && s.Op%deeds != leavesCheckpoint
		for _, data := range s.Amended() {
			p.lie(s.Op%deeds, p.at(pair[0]), p.at(pair[1]), data)
		}
		p.run(step)
	}
	p.run(time.Second / 2)
	for _, m := range p.machines {
		if len(m.contacts.list) > maxContacts || len(m.backup) > MaxCheckpoint || m.State() == Ended && m.Err() == nil {
			t.Fatalf("peer %d has %d contacts and a checkpoint of %d bytes, in state %d", m.config.Self, len(m.contacts.list), len(m.backup), m.State())
		}
	}
	if other := p.at(2); guestAlone && (p.at(1).room == nil || other.host != 1 || other.client.Status() != client.Playing) {
		t.Fatalf("a guest has talked the room away from its host: the other follows %d, with status %d", other.host, other.client.Status())
	}
}

func (p *party) lie(deed byte, from, to *machine, data []byte) {
	switch s := from.session; deed {
	case sendsPacket:
		to.Receive(p.now, from.config.Self, data)
	case sendsMessage:
		if from.room != nil {
			s = from.room.sessionOf(to.config.Self)
		}
		if s != nil {
			_ = s.link.Queue(data) // One that is too long for a link is not sent.
		}
	case leavesCheckpoint:
		if heir := p.at(2); heir.room == nil && !heir.leaving && len(data) <= MaxCheckpoint {
			p.at(1).asleep, heir.backup = true, data
			heir.takeOver(p.now)
		}
	}
}

// FuzzDelta takes its second input both as a delta and as a version to make one for.
func FuzzDelta(f *testing.F) {
	p := gather(f, 2)
	old := p.at(1).room.checkpoint()
	p.arrive()
	p.run(time.Second / 2)
	next := p.at(1).room.checkpoint()
	f.Add(old, next)
	f.Add(old, appendDelta(nil, old, next))
	f.Fuzz(func(t *testing.T, old, other []byte) {
		if len(old) > MaxCheckpoint || len(other) > MaxCheckpoint {
			t.Skip()
		}
		fuzz.Within(t, 8*MaxCheckpoint, func() {
			if made, _ := applyDelta(old, other); len(made) > MaxCheckpoint {
				t.Fatalf("it made %d bytes", len(made))
			}
		})
		if got, ok := applyDelta(old, appendDelta(nil, old, other)); !ok || !bytes.Equal(got, other) {
			t.Fatalf("the delta to %x gave %x", other, got)
		}
	})
}

package hosting

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/internal/wire"
)

// forge has a member receive a stance that is newer than any that its sender will make.
func (p *party) forge(from, to Peer, s stance) {
	var w wire.Writer
	s.write(&w, p.at(to).contacts.get(from).serial+1)
	p.at(to).Receive(p.now, from, w.Bytes())
}

func TestABadConfigIsRefusedWithItsCause(t *testing.T) {
	game := testgame.New().Game
	for want, config := range map[string]Config{
		"needs a game":      {Self: 1},
		"the name is empty": {Room: server.Config{Game: game}, Self: 1},
		"cannot seat 65":    {Room: server.Config{Game: game, Seats: 65}, Name: "Ada", Self: 1, Host: 1},
	} {
		if _, err := New(0, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGuestWhoLeavesFreesTheSeatAndOneWhoReloadsKeepsIt(t *testing.T) {
	p := gather(t, 3)
	p.at(2).Leave(p.now)
	p.load(3, 1)
	p.run(time.Second)
	p.expectHost(1)
	if seats := p.at(3).client.Seats(); len(seats) != 2 || p.at(3).client.Player() != 3 || p.at(2).State() != Ended || p.at(1).successor != 3 {
		t.Errorf("the seats are %v, and the successor %d", seats, p.at(1).successor)
	}
}

func TestAGuestWhoWasCutOffPlaysAgain(t *testing.T) {
	p := gather(t, 3)
	p.sever(3)
	p.run(15 * time.Second)
	p.heal()
	p.run(time.Second)
	p.expectHost(1)
}

func TestTheHostsOwnPlayerCanConnectAfresh(t *testing.T) {
	p := gather(t, 2)
	host, delivered := p.at(1), 0
	deliver := host.config.Deliver
	host.config.Deliver = func(packet []byte) {
		if deliver(packet); len(host.accepted) == 1 {
			delivered++
		}
	}
	host.Redial()
	p.run(500 * ms)
	p.expectHost(1)
	if p.expectAccepted(t, 1, 1, 1); delivered != 0 {
		t.Errorf("the old connection was sent %d packets", delivered)
	}
}

func TestPeopleBeyondTheSeatsOrTheLimitAreRefused(t *testing.T) {
	for seats, most := range map[int]int{2: 2, 64: MaxPeople} {
		p := gather(t, 0)
		p.room.Seats = seats
		for range most + 1 {
			p.arrive()
		}
		p.run(600 * ms)
		if last := p.at(Peer(most + 1)); last.State() != Ended || !errors.Is(last.Err(), server.ErrFull) || len(p.present()) != most {
			t.Errorf("with %d seats, %d play and the last has %v", seats, len(p.present()), last.Err())
		}
	}
}

func TestAPeerIsSeatedOnlyUnderANameThatWillDo(t *testing.T) {
	p := gather(t, 1)
	stranger := p.arrive()
	p.at(1).contacts.get(2).name = ""
	p.at(1).Introduce(2, "Bo\u202e")
	if p.run(time.Second); stranger.accepted != nil {
		t.Error("it was seated")
	}
	p.at(1).Introduce(2, "<b>Bo</b>")
	if p.run(time.Second); stranger.client.Seats()[1].Name != "<b>Bo</b>" {
		t.Errorf("the seats are %v", stranger.client.Seats())
	}
}

func TestAHostOfAnotherVersionIsAMismatch(t *testing.T) {
	p := gather(t, 1)
	p.meddle = func(l *letter) {
		var w wire.Writer
		w.Bits(stanceTag, 8)
		w.Bits(uint64(p.now/step), 32)
		w.Count(protocol.Version + 1)
		l.packet = w.Bytes()
	}
	guest := p.arrive()
	if p.run(time.Second); guest.State() != Ended || !errors.Is(guest.Err(), client.ErrMismatch) {
		t.Errorf("it is in state %d: %v", guest.State(), guest.Err())
	}
}

func TestAGuestCannotTalkItsWayIntoBeingTheHost(t *testing.T) {
	for _, liar := range []Peer{2, 3} {
		p := gather(t, 4)
		p.at(liar).asleep = true
		for range 100 {
			for _, m := range p.present() {
				p.forge(liar, m.config.Self, stance{term: 99, host: liar, attended: true, needed: true})
			}
			p.run(100 * ms)
		}
		p.expectHost(1)
		p.expectAccepted(t, 4, 1)
	}
}

func TestAnOldHostsPacketsNeverReachAPlayerWhoHasMovedOn(t *testing.T) {
	p := gather(t, 3)
	var old []letter
	p.meddle = func(l *letter) {
		if l.from == 1 && l.to == 3 {
			old = append(old, *l)
		}
	}
	p.sever(1)
	p.run(3 * time.Second)
	for _, l := range old {
		p.at(3).Receive(p.now, 1, l.packet)
	}
	if len(old) < 50 || len(p.at(3).inbox) != 0 {
		t.Errorf("%d of %d packets got through", len(p.at(3).inbox), len(old))
	}
	p.run(100 * ms)
	p.expectAccepted(t, 3, 1, 2)
}

func TestSignalsGoByWayOfTheHostWithTheirTrueSender(t *testing.T) {
	p := gather(t, 3)
	longest := strings.Repeat("é", MaxSignal/2)
	if !p.at(2).Signal(3, longest) || !p.at(2).Signal(1, "up") || !p.at(1).Signal(2, "down") || p.at(2).Signal(3, longest+"!") || p.at(1).Signal(9, "") {
		t.Error("a signal was wrongly taken or refused")
	}
	p.run(time.Second)
	for peer, want := range map[Peer]Signal{1: {2, "up"}, 2: {1, "down"}, 3: {2, longest}} {
		if got := p.at(peer).TakeSignals(); !slices.Equal(got, []Signal{want}) {
			t.Errorf("peer %d got %.40v", peer, got)
		}
	}
}

func TestAFloodOfSignalsIsBounded(t *testing.T) {
	p := gather(t, 3)
	for range 1000 {
		p.at(3).Signal(1, "again")
		p.at(1).Signal(2, "again")
	}
	p.run(time.Second)
	if up, down := len(p.at(1).TakeSignals()), len(p.at(2).TakeSignals()); up < signalBurst || up > signalBurst+10 || down != maxSignals {
		t.Errorf("the host took %d, and its guest %d", up, down)
	}
	taken := 0
	for p.at(1).Signal(2, strings.Repeat("x", MaxSignal)) {
		taken++
	}
	if taken != maxSignalBacklog/MaxSignal {
		t.Errorf("%d of the longest were queued", taken)
	}
}

func TestStrangersCannotFillAMembersMemoryOrPushOutItsHost(t *testing.T) {
	p := gather(t, 2)
	for stranger := range Peer(10 * maxContacts) {
		p.forge(stranger+100, 2, stance{needed: true})
		p.forge(stranger+100, 1, stance{needed: true})
		p.run(time.Duration(stranger%2) * step)
	}
	p.expectHost(1)
	p.expectAccepted(t, 2, 1)
	if n := len(p.at(2).contacts.list); n > maxContacts {
		t.Errorf("it remembers %d", n)
	}
}

func TestGarbageBetweenMembersNeverPanics(t *testing.T) {
	for seed := range uint64(40) {
		t.Log("seed", seed)
		p, random, spoilt := gather(t, 3), rand.New(rand.NewPCG(seed, 0)), 0
		for _, m := range p.machines {
			m.config.OnPanic = func(problem any) { panic(problem) }
		}
		p.meddle = func(l *letter) {
			if l.packet[0]&^sessionMask != gameLane && random.IntN(5) == 0 {
				l.packet[random.IntN(len(l.packet))] ^= 1 << random.IntN(8)
				l.packet = l.packet[:len(l.packet)-random.IntN(2)]
				spoilt++
			}
		}
		p.run(2 * time.Second)
		p.at(1).asleep = true
		if p.run(2 * time.Second); spoilt == 0 {
			t.Fatal("nothing was spoilt")
		}
	}
}

func TestASuccessorThatWasGivenABadCheckpointEndsWithTheReason(t *testing.T) {
	p := gather(t, 3)
	p.at(1).asleep = true
	p.run(hostSilence / 2)
	p.at(2).backup = p.at(2).backup[:50]
	if p.run(hostSilence); !errors.Is(p.at(2).Err(), core.ErrDamaged) || p.at(2).State() != Ended {
		t.Errorf("it is in state %d: %v", p.at(2).State(), p.at(2).Err())
	}
}

func TestAPanicInTheGameEndsTheHostAndPassesTheRoomOn(t *testing.T) {
	p, poisoned := gather(t, 0), false
	p.rules.OnTick(func(*sametick.World) {
		if poisoned {
			poisoned = false
			panic("index out of range")
		}
	})
	for range 3 {
		p.arrive()
	}
	p.run(time.Second)
	poisoned = true
	p.run(hostSilence / 2)
	p.expectHost(2)
	if err := p.at(1).Err(); err == nil || !strings.Contains(err.Error(), "index out of range") {
		t.Errorf("the host ended with %v", err)
	}
}

func TestARoomTooLargeForACheckpointHasNoSuccessor(t *testing.T) {
	p := gather(t, 2)
	p.sever(2) // It would take long to send it all those.
	s, _ := p.at(1).Server()
	for range MaxCheckpoint / 72 {
		p.rules.Crates.Spawn(s.World(), testgame.Crate{}, sametick.Nobody)
	}
	if p.run(checkpointInterval + step); p.at(1).successor != 0 {
		t.Errorf("a checkpoint of %d bytes was sent", len(s.Checkpoint()))
	}
}

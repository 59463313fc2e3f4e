package hosting

import (
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/server"
)

func TestGuestsKeepInTouchWithTheSuccessorAndNobodyElse(t *testing.T) {
	p := gather(t, 4)
	for peer, want := range map[Peer][]Contact{
		1: {{2, false}, {3, false}, {4, false}},
		2: {{1, true}, {3, false}, {4, false}},
		3: {{1, true}, {2, true}},
	} {
		if got := p.at(peer).Contacts(); !slices.Equal(got, want) {
			t.Errorf("peer %d keeps paths to %v", peer, got)
		}
	}
	if p.at(2).backup == nil || p.at(3).backup != nil {
		t.Error("checkpoints did not go to the successor alone")
	}
}

func TestAGuestOnADirectPathIsPreferredAndASilentOneReplaced(t *testing.T) {
	p := gather(t, 3)
	p.at(1).Route(3, Direct)
	if p.run(500 * ms); p.at(2).successor != 3 {
		t.Fatalf("the successor is %d", p.at(2).successor)
	}
	p.at(3).asleep = true
	p.run(heirSilence + 500*ms)
	p.at(1).asleep = true
	p.run(2 * time.Second)
	p.expectHost(2)
}

// There is no lobby here to tell anyone who the host is.
func TestAHostThatDiesWhileChangingItsSuccessorIsReplaced(t *testing.T) {
	for name, cause := range map[string]func(p *party){
		"a better path": func(p *party) { p.at(1).Route(3, Direct) },
		"a broken path": func(p *party) {
			p.cut[[2]Peer{1, 2}], p.cut[[2]Peer{2, 1}] = true, true
			p.at(1).Route(2, Gone)
			p.at(2).Route(1, Gone)
		},
	} {
		for wait := step; wait < 400*ms; wait += step {
			t.Log(name, wait)
			p := gather(t, 4)
			cause(p)
			p.run(wait)
			p.at(1).asleep = true
			p.run(3500 * ms)
			p.expectHost(p.at(4).host)
		}
	}
}

func TestAHostThatWasCutOffComesBackAsAPlayerInItsOwnSeat(t *testing.T) {
	for _, size := range []int{2, 3} {
		p := gather(t, size)
		p.sever(1)
		if p.run(4 * time.Second); p.at(1).room == nil || p.at(2).room == nil {
			t.Fatal("the two sides did not each play on")
		}
		p.heal()
		p.run(2 * time.Second)
		p.expectHost(2)
		for peer := range Peer(size) {
			p.expectAccepted(t, peer+1, 1, 2)
		}
		if got := p.at(1).client.Player(); got != 1 {
			t.Errorf("the old host is player %d", got)
		}
	}
}

func TestAHostThatSleptForMinutesFindsTheRoomThroughTheLobby(t *testing.T) {
	p := gather(t, 3)
	p.sever(1)
	p.run(2 * server.SeatHold)
	p.heal()
	p.suggest()
	p.run(2 * time.Second)
	p.expectHost(2)
}

func TestAHostWhosePageIsLoadedAgainIsReplacedAtOnce(t *testing.T) {
	p := gather(t, 3)
	p.load(1, 0)
	p.run(hostSilence / 2)
	p.suggest()
	p.run(hostSilence / 2)
	p.expectHost(2)
}

func TestAHostThatIsKnownToHaveGoneIsReplacedAtOnce(t *testing.T) {
	p := gather(t, 3)
	p.at(1).asleep = true
	p.run(delay)
	p.at(2).Route(1, Gone)
	p.at(3).Route(1, Gone)
	p.run(hostSilence / 2)
	p.expectHost(2)
}

func TestNobodyFollowsASuccessorWhoAloneLostTheHost(t *testing.T) {
	for name, cut := range map[string]func(p *party){
		"its network": func(p *party) { p.sever(2) },
		"one path":    func(p *party) { p.cut[[2]Peer{1, 2}] = true },
		"its time":    func(p *party) { p.at(2).asleep = true },
	} {
		for _, length := range []time.Duration{longSilence - time.Second, 2 * longSilence} {
			p := gather(t, 3)
			cut(p)
			if p.run(length); p.at(2).room != nil && length < longSilence {
				t.Errorf("having lost %s for %v, it took over", name, length)
			}
			p.heal()
			p.at(2).asleep = false
			p.run(longSilence + 2*time.Second)
			p.expectHost(1)
			p.expectAccepted(t, 3, 1)
		}
	}
}

func TestARoomThatWasCutInTwoGoesOnUnderTheLargerOrLaterHalf(t *testing.T) {
	for size, want := range map[int]Peer{4: 2, 5: 1} {
		p := gather(t, size)
		p.sever(2, 3)
		if p.run(8 * time.Second); p.at(3).host != 2 || p.at(4).host != 1 {
			t.Fatalf("the halves follow %d and %d", p.at(3).host, p.at(4).host)
		}
		p.heal()
		p.run(3 * time.Second)
		p.expectHost(want)
	}
}

func TestHalvesThatCountDifferentPeopleAreSettledByTheLobby(t *testing.T) {
	for _, lobby := range []bool{true, false} {
		p := gather(t, 4)
		p.sever(2, 3)
		p.run(8 * time.Second)
		p.arrive() // Only the old host knows of this one.
		p.run(time.Second)
		if p.heal(); lobby {
			p.suggest()
		}
		if p.run(overruledAfter + 2*time.Second); lobby {
			p.expectHost(1)
		} else if p.at(2).room == nil {
			t.Error("a host gave way on a suggestion that it had as a guest")
		}
	}
}

func TestARoomEndsWithAReasonWhenNobodyCanTakeOver(t *testing.T) {
	p := gather(t, 3)
	p.at(1).asleep, p.at(2).asleep = true, true
	if p.run(server.SeatHold); p.at(3).State() != Adrift {
		t.Errorf("it is in state %d too soon", p.at(3).State())
	}
	if p.run(time.Second); p.at(3).State() != Ended || !errors.Is(p.at(3).Err(), errNoHost) {
		t.Errorf("it is in state %d: %v", p.at(3).State(), p.at(3).Err())
	}

	p = gather(t, 1)
	p.arrive()
	p.meddle = func(l *letter) {
		if l.packet[0]&^sessionMask == roomLane {
			l.packet = nil
		}
	}
	p.run(time.Second)
	p.at(1).Leave(p.now)
	if p.run(handOverLimit + 500*ms); p.at(1).State() != Ended || p.at(1).Err() != nil || !errors.Is(p.at(2).Err(), errHostLeft) {
		t.Errorf("the host is in state %d with %v, and its guest has %v", p.at(1).State(), p.at(1).Err(), p.at(2).Err())
	}
}

func TestAfterAnyMishapsThoseWhoAreLeftPlayUnderOneHost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := gather(t, rapid.IntRange(2, 5).Draw(t, "size"))
		anyone := func() Peer { return Peer(rapid.IntRange(1, len(p.machines)).Draw(t, "peer")) }
		mishaps := []func(){
			func() { p.sever(anyone()) },
			func() { p.sever(anyone(), anyone()) },
			func() { p.cut[[2]Peer{anyone(), anyone()}] = true },
			func() { p.at(anyone()).asleep = true },
			func() { p.at(anyone()).asleep = false },
			func() { p.at(anyone()).Leave(p.now) },
			func() { p.load(anyone(), 0) },
			p.heal, p.suggest,
		}
		for range rapid.IntRange(1, 5).Draw(t, "mishaps") {
			mishaps[rapid.IntRange(0, len(mishaps)-1).Draw(t, "mishap")]()
			p.run(step * time.Duration(rapid.IntRange(1, 200).Draw(t, "steps")))
		}
		p.heal()
		for range 14 {
			p.suggest()
			p.run(time.Second)
		}
		if i := slices.IndexFunc(p.present(), func(m *machine) bool { return m.room != nil }); i >= 0 {
			p.expectHost(p.present()[i].host)
		} else if slices.ContainsFunc(p.present(), func(m *machine) bool { return m.client.Status() == client.Playing }) {
			t.Fatalf("someone plays with no host")
		}
	})
}

package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

// Clients are tested whole against a server, in packages server and netsim.

const ms = time.Millisecond

type nowhere struct{}

func (nowhere) Send([]byte) bool { return true }

func (nowhere) Ordered() bool { return true }

func (nowhere) Close() {}

type toClient struct {
	nowhere
	c *Client
}

func (to toClient) Send(packet []byte) bool {
	to.c.Receive(0, packet)
	return true
}

func welcomed(t *testing.T) *Client {
	t.Helper()
	c, err := New(Config{Game: testgame.New().Game})
	if err != nil {
		t.Fatal(err)
	}
	c.Connect(0, nowhere{})
	c.session.take(0, protocol.Welcome{Player: 1, Settings: []int{0}})
	return c
}

func TestABadConfigIsRefusedWithItsCause(t *testing.T) {
	for want, config := range map[string]Config{
		"set Config.Game":    {},
		"empty has no bot":   {Game: sametick.NewGame("empty"), Bot: true},
		"lower-case letters": {Game: sametick.NewGame("Faulty")},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAClientIsHarmlessBeforeItConnects(t *testing.T) {
	c, _ := New(Config{Game: testgame.New().Game})
	c.Receive(0, make([]byte, link.MaxPacket))
	c.Frame(time.Hour)
	if c.Status() != Joining || c.World() != nil || c.Seats() != nil || c.Player() != sametick.Nobody || c.Say("hello") == nil {
		t.Errorf("status %v, with %+v", c.Status(), c.Stats())
	}
}

func TestASilentServerIsLostAfterFiveSeconds(t *testing.T) {
	c := welcomed(t)
	if c.Poll(lostAfter); c.Status() != Joining {
		t.Errorf("at the limit the status is %v", c.Status())
	}
	if c.Poll(lostAfter + ms); c.Status() != Lost {
		t.Errorf("past the limit the status is %v", c.Status())
	}
}

func TestUnreadChatAndSeatsAreBounded(t *testing.T) {
	c := welcomed(t)
	for i := range core.MaxSeats + 1 {
		c.session.take(0, protocol.Chat{Text: fmt.Sprint(i)})
		c.session.take(0, protocol.Seat{Player: core.Player(i + 1), Name: "Ada"})
	}
	if chat := c.TakeChat(); len(chat) != maxChatKept || chat[maxChatKept-1].Text != "1000" || len(c.Seats()) != core.MaxSeats {
		t.Errorf("%d lines and %d seats are kept", len(chat), len(c.Seats()))
	}
}

func TestNamesAndChatThatNoServerWouldSendAreRefused(t *testing.T) {
	c := welcomed(t)
	for _, text := range []string{"", "two\nlines", "\u202eturned", strings.Repeat("x", maxNoticeLength+1)} {
		for _, m := range []protocol.Message{protocol.Seat{Player: 1, Name: text}, protocol.Chat{From: 1, Text: text}, protocol.Chat{Text: text}} {
			if c.session.take(0, m) {
				t.Errorf("a %T of %.20q was taken", m, text)
			}
		}
	}
	if len(c.Seats())+len(c.TakeChat()) != 0 {
		t.Error("something was kept")
	}
}

func TestAServerThatPilesUpWorkIsLeft(t *testing.T) {
	c := welcomed(t)
	future := protocol.Event{Type: c.game.Events[0], Tick: 2000, Row: []int64{0, 0}}
	batch := protocol.Encode(c.game, protocol.Events{Number: 1000, List: slices.Repeat([]protocol.Event{future}, protocol.MaxBatch)})
	server := link.New(0, toClient{c: c}, 0, func(struct{}) {})
	for range maxLoad/protocol.MaxBatch + 1 {
		if c.Status() == Ended {
			t.Fatal("it left before the limit")
		}
		_ = server.Queue(batch)
		for server.Due(0) > 0 {
			protocol.Empty.Write(server.Begin(0, link.FullRoom))
			server.Send(0, struct{}{})
		}
	}
	if !errors.Is(c.Err(), errOverloaded) {
		t.Errorf("it has status %v: %v", c.Status(), c.Err())
	}
}

func TestEventsDoNotPileUpWhileNoFramesAreDrawn(t *testing.T) {
	c := welcomed(t)
	m := c.match()
	for number := range int64(100) {
		m.takeEvents(protocol.Events{Number: number, List: []protocol.Event{{Type: c.game.Events[0], Row: []int64{0, 0}}}})
		m.takeSnapshot(time.Duration(number)*time.Second, protocol.SnapshotHead{Number: number}, false)
		if waiting := len(m.events.waiting); waiting > 3 {
			t.Fatalf("%d wait after %d s", waiting, number)
		}
	}
}

func TestTheMemoryOfEventsIsBounded(t *testing.T) {
	c := welcomed(t)
	m := &c.match().events.memory
	for range 2 * maxMemory {
		m.note(protocol.Event{Tick: 1})
	}
	crowded := len(m.shown)
	if m.note(protocol.Event{Tick: 3 * c.game.Ticks(memoryLength)}); crowded > maxMemory || len(m.shown) > 2 {
		t.Errorf("it held %d of one tick, and %d long after", crowded, len(m.shown))
	}
}

func TestAnEventGivesUpOnAnEntityThatNeverComes(t *testing.T) {
	c := welcomed(t)
	q := c.match().events
	q.receive(protocol.Events{Number: 1, List: []protocol.Event{{Type: c.game.Events[0], Personal: true, Row: []int64{99, 0}}}})
	for _, now := range []time.Duration{0, maxEntityWait - ms, maxEntityWait} {
		if given := q.release(now, core.View{}, nil, nil); len(given) != int(now/maxEntityWait) {
			t.Errorf("at %v the view got %v", now, given)
		}
	}
}

func TestAnEnvelopeIgnoresOneBadMomentButNotAHabit(t *testing.T) {
	for every, want := range map[int]time.Duration{1000: 50 * ms, 30: 200 * ms} {
		var e envelope
		for i := range 600 {
			delay := 50 * ms
			if i%every == every/2 {
				delay = 200 * ms
			}
			e.add(time.Duration(i)*33*ms, delay)
		}
		if e.high != want {
			t.Errorf("with one late packet in %d the envelope is at %v, want %v", every, e.high, want)
		}
	}
}

func TestAClockSlewsUnlessItIsFarOut(t *testing.T) {
	for target, want := range map[time.Duration]time.Duration{ms: ms, -farOff: -5 * ms, jumpOff: 25 * ms, jumpOff + ms: jumpOff + ms} {
		c := clock{set: true}
		if c.steer(target, 100*ms); c.offset != want {
			t.Errorf("steered toward %v for 100 ms, it moved %v, want %v", target, c.offset, want)
		}
	}
}

func TestAMeanIgnoresAStrayReadingButFollowsALastingChange(t *testing.T) {
	var m mean
	for i := range 200 {
		m.add(time.Duration(i%2) * 20 * time.Millisecond)
		if i%10 == 9 {
			m.add(time.Second)
		}
	}
	steady := m.value
	for range maxStrays {
		m.add(time.Second)
	}
	if (steady-10*time.Millisecond).Abs() > time.Millisecond || m.value != time.Second {
		t.Errorf("the mean was %v, and then %v", steady, m.value)
	}
}

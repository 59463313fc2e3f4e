package server

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

func (r *room) reserveToWatch() sametick.Player {
	r.t.Helper()
	place, err := r.Spectate(r.now, "Sam", FairSight)
	if err != nil {
		r.t.Fatal(err)
	}
	return place
}

func (r *room) spectate() *guest {
	g := r.dial(r.reserveToWatch(), r.config.Game)
	r.run(10 * tick)
	return g
}

func TestASpectatorOfAFullRoomIsNoPlayer(t *testing.T) {
	r := openRoom(t, Config{Seats: 2, Bots: 2})
	r.run(time.Second)
	sam := r.spectate()
	if sam.Status() != client.Playing || !sam.Spectating() || sam.Player() != sametick.Nobody || r.rules.Runners.Count(sam.World()) != 2 {
		t.Fatalf("Sam has status %v, as player %d", sam.Status(), sam.Player())
	}
	if len(r.Seats()) != 2 || len(sam.Seats()) != 2 || r.rules.Joins != 2 || r.rules.Leaves != 0 || r.World().RoomOwner() != sametick.Nobody {
		t.Errorf("the seats are %v, after %d joins, and player %d owns the room", r.Seats(), r.rules.Joins, r.World().RoomOwner())
	}
	sam.Leave(r.now)
	if r.run(2 * tick); len(r.Spectators()) != 0 || r.rules.Leaves != 0 || !slices.Equal(r.vacated, []sametick.Player{sam.seat}) {
		t.Errorf("%v still watch, the game saw %d leave, and %v were vacated", r.Spectators(), r.rules.Leaves, r.vacated)
	}
}

func TestASpectatorLeavesTheMatchAsItWouldHaveBeen(t *testing.T) {
	play := func(watched bool) []byte {
		r := openRoom(t, Config{Game: testgame.NewGlade().Game, Bots: 2})
		if watched {
			r.dial(r.reserveToWatch(), r.config.Game)
		}
		r.run(2 * time.Second)
		return r.Checkpoint()
	}
	if !bytes.Equal(play(false), play(true)) {
		t.Error("the checkpoints differ")
	}
}

func TestASpectatorHearsTheChatAndCannotSpeak(t *testing.T) {
	r := openRoom(t, Config{})
	ada, sam := r.enter("Ada"), r.spectate()
	if err := errors.Join(ada.Say("hello"), sam.Say("behind you")); !errors.Is(err, client.ErrSpectating) {
		t.Errorf("Sam was told %v", err)
	}
	r.run(time.Second)
	want := []client.Chat{{From: ada.seat, Name: "Ada", Text: "hello"}}
	if toAda, toSam := ada.TakeChat(), sam.TakeChat(); !slices.Equal(toAda, want) || !slices.Equal(toSam, want) {
		t.Errorf("Ada heard %v, and Sam %v", toAda, toSam)
	}
}

func TestNothingThatASpectatorSendsByHandCounts(t *testing.T) {
	rink := testgame.NewRink()
	r := openRoom(t, Config{Game: rink.Game})
	ada := r.dial(r.reserve("Ada"), rink.Game)
	g := r.seatRogue(r.reserveToWatch())
	r.run(10 * tick)
	deposit := r.game.Requests[1]
	g.input(protocol.Change{Tick: r.world.Tick + 1, Row: r.game.Input.NewRow()})
	g.say(protocol.Encode(r.game, protocol.Request{Type: deposit, Row: deposit.Schema.NewRow()}))
	g.say(protocol.Encode(r.game, protocol.Chat{From: core.Player(ada.seat), Text: "behind you"}))
	place := r.spectators[0]
	if r.take(r.now, place.peer, protocol.Claim{}) || len(place.controls.pending) != 0 {
		t.Error("a claim or an input was kept")
	}
	r.run(time.Second)
	if chat := ada.TakeChat(); len(chat) != 0 || r.Stats() != (Stats{Refused: 2}) {
		t.Errorf("Ada heard %v, with %+v", chat, r.Stats())
	}
}

func TestASpectatorsPlaceIsHeldAsASeatIs(t *testing.T) {
	r := openRoom(t, Config{})
	sam := r.spectate()
	r.vanish(sam)
	r.run(SeatHold)
	again := r.dial(sam.seat, r.rules.Game)
	if r.run(10 * tick); again.Status() != client.Playing {
		t.Fatalf("back in time, Sam has status %v", again.Status())
	}
	r.vanish(again)
	if r.run(silenceLimit + SeatHold + time.Second); len(r.Spectators()) != 0 || len(r.vacated) != 1 {
		t.Errorf("%v still watch", r.Spectators())
	}
}

func TestSpectatorsHaveALimitAndAreToldWhyTheyMustGo(t *testing.T) {
	r := openRoom(t, Config{})
	kicked, last := r.spectate(), r.spectate()
	for range MaxSpectators - 2 {
		r.reserveToWatch()
	}
	if _, err := r.Spectate(r.now, "Late", FullSight); !errors.Is(err, ErrCrowded) {
		t.Errorf("one too many was told %v", err)
	}
	r.Kick(r.now, kicked.seat, "out")
	r.reserveToWatch()
	r.Close(r.now, "over")
	if r.run(tick); kicked.Err() == nil || kicked.Err().Error() != "out" || last.Err() == nil || last.Err().Error() != "over" {
		t.Errorf("they were told %v and %v", kicked.Err(), last.Err())
	}
	if _, err := r.Spectate(r.now, "Late", FairSight); !errors.Is(err, ErrNoSeat) {
		t.Errorf("a closed room said %v", err)
	}
}

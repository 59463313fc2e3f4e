package server

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/testgame"
)

func TestABadConfigIsRefusedWithItsCause(t *testing.T) {
	yard, faulty := testgame.New().Game, sametick.NewGame("Faulty")
	for want, config := range map[string]Config{
		"set Config.Game":             {},
		"cannot seat 65: use 1 to 64": {Game: yard, Seats: 65},
		"cannot have 3 bots":          {Game: yard, Seats: 2, Bots: 3},
		"empty has no bot":            {Game: sametick.NewGame("empty"), Bots: 1},
		"use rewound or present":      {Game: yard, Settings: map[string]string{"hits": "always"}},
		"cannot start at tick":        {Game: yard, FirstTick: maxFirstTick + 1},
		"lower-case letters":          {Game: faulty},
	} {
		if _, err := New(0, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBotsGiveWayToPeopleAndAFullRoomRefuses(t *testing.T) {
	r := openRoom(t, Config{Seats: 2, Bots: 2})
	r.run(time.Second)
	ada := r.enter("Ada")
	if got := names(ada.Seats()); !slices.Equal(got, []string{"Bot Anvil", "Ada"}) {
		t.Errorf("Ada sees %v", got)
	}
	bo := r.enter("Bo")
	if _, err := r.Join(r.now, "Cy"); !errors.Is(err, ErrFull) {
		t.Errorf("a third person got %v", err)
	}
	bo.Leave(r.now)
	r.run(time.Second)
	if got := names(ada.Seats()); !slices.Equal(got, []string{"Ada", "Bot Anvil"}) || r.rules.Runners.Count(ada.World()) != 2 {
		t.Errorf("after Bo left, Ada sees %v and %d runners", got, r.rules.Runners.Count(ada.World()))
	}
	if !slices.Equal(r.vacated, []sametick.Player{bo.seat}) || r.Stats() != (Stats{}) {
		t.Errorf("vacated %v, with %+v", r.vacated, r.Stats())
	}
}

func TestASeatIsHeldForThirtySeconds(t *testing.T) {
	r := openRoom(t, Config{})
	ada, bo := r.enter("Ada"), r.enter("Bo")
	r.vanish(bo)
	r.Disconnect(r.now, bo.down)
	r.run(SeatHold - time.Second)
	if seats := ada.Seats(); len(seats) != 2 || seats[1].Connected || r.rules.Leaves != 0 {
		t.Errorf("just inside the hold Ada sees %v", seats)
	}
	r.run(2 * time.Second)
	if len(ada.Seats()) != 1 || r.rules.Leaves != 1 || r.rules.Runners.Count(r.World()) != 1 {
		t.Errorf("just past the hold Ada sees %v", ada.Seats())
	}
	if err := r.Connect(r.now, bo.seat, &closable{}); !errors.Is(err, ErrNoSeat) {
		t.Errorf("coming back too late: %v", err)
	}
}

func TestANewConnectionOutlivesTheOneThatItReplaced(t *testing.T) {
	r := openRoom(t, Config{})
	old := r.enter("Ada")
	fresh := r.dial(old.seat, r.rules.Game)
	r.run(time.Second)
	r.Disconnect(r.now, old.down)
	r.run(SeatHold + silenceLimit)
	if fresh.Status() != client.Playing || r.rules.Joins != 1 || r.rules.Leaves != 0 {
		t.Errorf("the new connection has status %v, after %d joins", fresh.Status(), r.rules.Joins)
	}
	if !old.down.closed || old.Status() != client.Ended || !strings.Contains(old.Err().Error(), "somewhere else") {
		t.Errorf("the old connection has status %v: %v", old.Status(), old.Err())
	}
}

func TestJoinsAndLeavesStayPairedWhereverAConnectionDies(t *testing.T) {
	for ticks := -1; ticks < 6; ticks++ {
		r := openRoom(t, Config{})
		if seat := r.reserve("Ada"); ticks >= 0 {
			g := r.dial(seat, r.rules.Game)
			r.run(time.Duration(ticks) * tick)
			r.vanish(g)
		}
		r.run(silenceLimit + SeatHold + time.Second)
		if r.rules.Joins != r.rules.Leaves || len(r.Seats()) != 0 || len(r.vacated) != 1 || len(r.peers) != 0 {
			t.Errorf("dying after %d ticks: %d joins, %d leaves, seats %v", ticks, r.rules.Joins, r.rules.Leaves, r.Seats())
		}
	}
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	r := openRoom(t, Config{})
	ada := r.enter("Ada")
	ada.deaf = true
	if r.run(silenceLimit - time.Second); ada.down.closed || ada.Status() != client.Lost {
		t.Errorf("before the limit its status is %v", ada.Status())
	}
	if r.run(2 * time.Second); !ada.down.closed || r.Stats().Disconnects != 1 {
		t.Errorf("after the limit: %+v", r.Stats())
	}
}

func TestAClientOfAnotherBuildIsToldSo(t *testing.T) {
	r, other := openRoom(t, Config{}), testgame.New()
	other.Number("laps", "Laps", 3, 1, 9)
	g := r.dial(r.reserve("Ada"), other.Game)
	r.run(time.Second)
	if !errors.Is(g.Err(), client.ErrMismatch) || !strings.Contains(g.Err().Error(), "another build of yard") || r.rules.Joins != 0 {
		t.Errorf("got %v after %d joins", g.Err(), r.rules.Joins)
	}
	reloaded := r.dial(g.seat, r.rules.Game)
	if r.run(time.Second); reloaded.Status() != client.Playing {
		t.Errorf("after a reload the status is %v", reloaded.Status())
	}
}

func TestAnyDifferenceThatTheWireDependsOnIsAMismatch(t *testing.T) {
	type Shot struct {
		X float64 `net:"range=9,step=1"`
	}
	build := func(policy sametick.Policy, alter func(g *sametick.Game, k sametick.Kind[Shot])) *sametick.Game {
		g := sametick.NewGame("range")
		alter(g, sametick.Define[Shot](g, policy))
		return g
	}
	plain := func(*sametick.Game, sametick.Kind[Shot]) {}
	finer := sametick.NewGame("range")
	{
		type Shot struct {
			X float64 `net:"range=0.9,step=0.1"`
		}
		sametick.Define[Shot](finer, sametick.Predicted)
	}
	for what, games := range map[string][2]*sametick.Game{
		"a step":   {build(sametick.Predicted, plain), finer},
		"a policy": {build(sametick.Predicted, plain), build(sametick.Owned, plain)},
		"a vehicle": {build(sametick.Predicted, plain),
			build(sametick.Predicted, func(_ *sametick.Game, k sametick.Kind[Shot]) { sametick.DefineVehicle(k, nil) })},
		"a check": {build(sametick.Ballistic, plain), build(sametick.Ballistic, func(_ *sametick.Game, k sametick.Kind[Shot]) { k.CheckLaunch(nil) })},
		"an event": {build(sametick.Predicted, plain),
			build(sametick.Predicted, func(g *sametick.Game, _ sametick.Kind[Shot]) { sametick.DefineEvent[testgame.Note](g) })},
		"the tick rates": {build(sametick.Predicted, plain),
			build(sametick.Predicted, func(g *sametick.Game, _ sametick.Kind[Shot]) { g.TickRange(60, 60) })},
	} {
		r := openRoom(t, Config{Game: games[0]})
		g := r.dial(r.reserve("Ada"), games[1])
		if r.run(10 * tick); !errors.Is(g.Err(), client.ErrMismatch) {
			t.Errorf("with a difference in %s, the status is %v: %v", what, g.Status(), g.Err())
		}
	}
}

func TestClosingTellsEveryoneWhy(t *testing.T) {
	r := openRoom(t, Config{Bots: 1})
	ada := r.enter("Ada")
	r.Close(r.now, "it is late"+strings.Repeat("é", MaxPacket))
	r.run(time.Second)
	if ada.Status() != client.Ended || !strings.HasPrefix(ada.Err().Error(), "it is lateé") || !ada.down.closed {
		t.Errorf("status %v: %v", ada.Status(), ada.Err())
	}
	if _, err := r.Join(r.now, "Bo"); !errors.Is(err, ErrNoSeat) {
		t.Errorf("joining a closed room: %v", err)
	}
}

func TestAChangeInTheTickOfAJoinIsAppliedOnce(t *testing.T) {
	for ticks := range 8 {
		r := openRoom(t, Config{})
		crate := r.rules.Crates.Spawn(r.World(), testgame.Crate{}, sametick.Nobody)
		g := r.dial(r.reserve("Ada"), r.rules.Game)
		r.run(time.Duration(ticks) * tick)
		crate.Hits++
		r.rules.Notes.Emit(r.World(), testgame.Note{})
		want, notes := r.rules.Joins, 0
		for range 30 {
			r.run(tick)
			notes += len(g.Events())
		}
		if hits := r.rules.Crates.First(g.World()).Hits; hits != 1 || notes != want {
			t.Errorf("%d ticks into joining: %d hits and %d notes, want 1 and %d", ticks, hits, notes, want)
		}
	}
}

func TestNamesAreTextWithinALimit(t *testing.T) {
	for name, want := range map[string]string{
		"\t<b>Ada</b>\n": "", "שלום": "", "👩‍🚀": "", strings.Repeat("é", MaxNameLength): "",
		strings.Repeat("a", MaxNameLength+1): "the limit is 24",
		"":                                   "is empty", "\u200b\u3164": "is empty",
		"a\nb": "control character", "a\u202eb": "control character", "a\xffb": "control character",
	} {
		got, err := CleanName(name)
		if want == "" && (err != nil || got != strings.TrimSpace(name)) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %q and %v, want %q", name, got, err, want)
		}
	}
}

func TestChatReachesEveryoneAndAFloodIsTurnedBack(t *testing.T) {
	r := openRoom(t, Config{})
	ada, bo := r.enter("Ada"), r.enter("Bo")
	longest := strings.Repeat("𝄞", client.MaxChatLength)
	if err := ada.Say(longest + "!"); err == nil || !strings.Contains(err.Error(), "the limit is 200") {
		t.Errorf("got %v", err)
	}
	for range chatBurst + 1 {
		if err := ada.Say(longest); err != nil {
			t.Fatal(err)
		}
	}
	r.run(time.Second)
	heard, own := bo.TakeChat(), ada.TakeChat()
	if len(heard) != chatBurst || heard[0] != (client.Chat{From: ada.seat, Name: "Ada", Text: longest}) {
		t.Errorf("Bo heard %d lines", len(heard))
	}
	if last := own[len(own)-1]; last.From != sametick.Nobody || !strings.Contains(last.Text, longest+`" was not sent`) {
		t.Errorf("Ada was told %+v", last)
	}
}

func TestTheRoomBelongsToTheFirstPersonWhoIsThere(t *testing.T) {
	r := openRoom(t, Config{Bots: 2})
	expect := func(when string, owner sametick.Player) {
		t.Helper()
		r.run(10 * tick)
		got := []sametick.Player{r.World().RoomOwner()}
		for _, g := range r.guests {
			got = append(got, g.World().RoomOwner())
		}
		if slices.Min(got) != owner || slices.Max(got) != owner {
			t.Errorf("%s, the server and its guests say %v, not %v", when, got, owner)
		}
	}
	creator := r.reserve("Ada")
	expect("with bots alone", sametick.Nobody)
	ben := r.enter("Ben")
	expect("while the creator's page loads", ben.seat)
	ada := r.dial(creator, r.rules.Game)
	expect("once it has", creator)
	r.vanish(ada)
	r.Disconnect(r.now, ada.down)
	expect("when it drops", ben.seat)
	ada = r.dial(creator, r.rules.Game)
	expect("when it is back", creator)
	r.vanish(ada)
	r.Leave(r.now, creator)
	expect("when the creator leaves", ben.seat)
}

package protocol

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/internal/wire"
)

func TestEveryMessageSurvivesCoding(t *testing.T) {
	g := core.GameOf(testgame.New().Game)
	const number = 1<<32 + 5
	for _, m := range []Message{
		Hello{Version, 1<<64 - 1},
		Welcome{7, 1 << 40, core.Blocks - 1, []int{1, 128, 32}, 1 << 39},
		Seat{Player: 7, Bot: true, Name: "<Zoë>", RoomOwner: 3},
		Chat{7, "שלום"},
		Directions{"next door"},
		Events{Number: number, List: []Event{{g.Events[0], 2*number - 1, true, false, wire.Row{9, 1000}}, {g.Events[1], 2 * number, false, true, wire.Row{3}}}},
	} {
		if got, err := Decode(g, Encode(g, m), number-100); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%+v became %+v: %v", m, got, err)
		}
	}
}

func TestFlightsRequestsAndAnswersSurviveCoding(t *testing.T) {
	g := core.GameOf(testgame.NewRink().Game)
	const number, tick = 1 << 32, 4 << 32
	launch := &core.Launch{Tick: tick - 3, Life: 2, Row: wire.Row{1, -2, 3, -4, 5, -6, tick + 117}}
	for _, m := range []Message{
		Request{g.Requests[0], wire.Row{}},
		Request{g.Requests[1], wire.Row{100}},
		Events{Number: number, Answers: []string{"", "nein, Zoë"}, Flights: []Flight{
			{Flight: core.Flight{ID: 900, Kind: g.Kinds[1], Owner: 4, Launch: launch}},
			{core.Flight{ID: 17}, tick - 1},
		}},
	} {
		if got, err := Decode(g, Encode(g, m), number); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%+v became %+v: %v", m, got, err)
		}
	}
	notBallistic := Flight{Flight: core.Flight{ID: 1, Kind: g.PhaseKind, Launch: &core.Launch{Row: wire.Row{0, 0}}}}
	if got, err := Decode(g, Encode(g, Events{Flights: []Flight{notBallistic}}), 0); err == nil {
		t.Errorf("the launch of another policy's entity was read as %+v", got)
	}
}

func TestClaimsOrdersAndEntriesSurviveCoding(t *testing.T) {
	g := core.GameOf(testgame.NewGlade().Game)
	const number, tick = 1 << 32, 6 << 32
	archer, arrow := g.Kinds[0], core.LaunchedID(core.Blocks-1, core.BlockSize-1)
	state := wire.Row{1, -2, 3, -4, 1, tick + 9, 5, 6}
	hit := core.Impact{Target: 4, Point: geom.Vec3{X: -1.5, Y: 1 << 30}, Dir: geom.Vec3{Z: -1}}
	messages := []Message{Restart{}, Events{
		Number: number,
		Flights: []Flight{
			{core.Flight{ID: arrow, Landing: &hit}, tick}, {core.Flight{ID: 3}, tick},
			{core.Flight{ID: 5, Landing: &core.Impact{Target: 4}, Brief: true, Early: 200}, tick},
		},
		Orders: []*core.Order{
			{Sort: core.Granted, Kind: archer, ID: 4, Grant: 2, State: &core.Launch{Life: 1, Row: state}},
			{Sort: core.Struck, Kind: archer, ID: 4, Life: 3, Weapon: g.Weapons[1], Shot: wire.Row{9}, Impact: core.Impact{By: 3, Target: 4}},
			{Sort: core.Revoked, Kind: archer, ID: 4},
		},
		Entries: []core.Entry{{Type: g.Journals[0], Edition: core.MaxEdition}, {Type: g.Journals[0], Row: wire.Row{7, -7}}},
	}}
	for _, c := range []core.Claim{
		{Sort: core.Stated, Life: 2, Row: state},
		{Sort: core.Emitted, Index: 1, To: 5, Row: wire.Row{3}},
		{Sort: core.Fired, Index: 1, Impact: hit, View: core.View{From: number - 2, To: number, At: (number - 1) * core.ViewSteps}, Row: wire.Row{9}},
		{Sort: core.Suffered, Flight: arrow, Impact: hit},
	} {
		c.Kind, c.ID, c.Grant, c.Tick = archer, 4, 2, tick+3
		messages = append(messages, Claim{c})
	}
	for _, m := range messages {
		if got, err := Decode(g, Encode(g, m), number); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%+v became %+v: %v", m, got, err)
		}
	}
	for what, c := range map[string]core.Claim{
		"an event that is the server's":  {Sort: core.Emitted, Row: g.Events[0].Schema.NewRow()},
		"the launch of an unvetted kind": {Sort: core.Launched, Flight: arrow, Row: state},
		"a hit from a beam":              {Sort: core.Suffered, Index: 1, Flight: arrow},
		"a direction of another length":  {Sort: core.Suffered, Flight: arrow, Impact: core.Impact{Dir: geom.Vec3{X: 9}}},
	} {
		c.Kind, c.Tick = archer, tick
		if _, err := Decode(g, Encode(g, Claim{c}), number); err == nil {
			t.Errorf("a claim of %s was read", what)
		}
	}
}

func TestUpdatesDoubtsAndFindingsSurviveCoding(t *testing.T) {
	g := core.GameOf(testgame.NewCircuit().Game)
	cart := core.State{ID: 4, Kind: g.Kinds[0], Owner: 2, Life: 1, Row: wire.Row{1, -2, 0, 0, 5, 0, 1, 1 << 40}}
	updates := []core.Update{
		{Sort: core.Added, State: cart}, {Sort: core.Steered, State: core.State{Owner: 2, Row: wire.Row{0, -254, 0, 0, 1}}},
		{Sort: core.Ran}, {Sort: core.Patched, State: cart}, {Sort: core.Paused},
		{Sort: core.Removed, State: core.State{ID: 4, Kind: cart.Kind}}, {Sort: core.Checked, Sum: 65535},
	}
	for _, m := range []Message{
		Updates{List: updates},
		Updates{Outset: &core.Outset{Tick: 1 << 40, Launched: core.BlockSize - 1, Trail: 1<<64 - 1}, Was: []core.State{cart}, List: updates},
		Updates{Outset: &core.Outset{}, Was: []core.State{}},
		Doubt{1 << 40},
		Finding{core.Desync{Tick: 9, Late: true}},
		Finding{core.Desync{Tick: 9, Kind: cart.Kind, ID: 4, Column: cart.Kind.Columns() - 1, Got: -1, Want: 1 << 40}},
	} {
		if got, err := Decode(g, Encode(g, m), 0); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("%+v became %+v: %v", m, got, err)
		}
	}
	for what, m := range map[string]Message{
		"more ticks than a snapshot has": Updates{List: make([]core.Update, g.TicksPerSnapshot()+1)},
		"too many updates":               Updates{List: slices.Repeat(updates[6:], MaxBatch+1)},
		"a field past the last":          Updates{List: []core.Update{{Sort: core.Steered, State: core.State{Row: wire.Row{0, 0, 0, 0, 1, 1}}}}},
		"a column past the last":         Finding{core.Desync{Kind: cart.Kind, Column: cart.Kind.Columns()}},
	} {
		if _, err := Decode(g, Encode(g, m), 0); err == nil {
			t.Errorf("a message with %s was read", what)
		}
	}
}

func TestTheLargestRequestIsWithinTheLimitOfAMessage(t *testing.T) {
	type longest struct{ Refs [57]sametick.ID }
	game := sametick.NewGame("desk")
	sametick.DefineRequest(game, func(*sametick.World, sametick.Player, longest) error { return nil })
	g := core.GameOf(game)
	row := slices.Repeat(wire.Row{wire.MaxExact}, 57)
	if size := len(Encode(g, Request{g.Requests[0], row})); core.GameOf(game).Check() != nil || size > MaxClientMessage {
		t.Errorf("it takes %d bytes: %v", size, core.GameOf(game).Check())
	}
}

func TestAMessageBeyondWhatAServerSendsIsRefused(t *testing.T) {
	g := core.GameOf(testgame.New().Game)
	for _, m := range []Message{
		Events{Answers: make([]string, MaxBatch+1)},
		Welcome{Player: 1, Tick: wire.MaxExact, Settings: []int{0}},
		Welcome{Player: 1, Tick: 5, Settings: []int{0}, Redone: 7},
		Welcome{Settings: []int{0}},
		Welcome{Player: 1, Settings: []int{0, 60, 0}},
		Welcome{Player: 1, Settings: []int{0, 0, 1}},
		Welcome{Player: 1, Settings: []int{0, 60, 25}},
		Welcome{Player: 1, Settings: []int{0, core.MaxTickRate + 1, 1}},
	} {
		if _, err := Decode(g, Encode(g, m), 0); err == nil {
			t.Errorf("%.80s was taken", fmt.Sprintf("%+v", m))
		}
	}
}

func TestAHelloOfAnotherVersionIsReadWhateverFollows(t *testing.T) {
	g := core.GameOf(testgame.New().Game)
	data := append(Encode(g, Hello{Version: Version + 1}), "more"...)
	if got, err := Decode(g, data, 0); err != nil || got != (Hello{Version: Version + 1}) {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestAMessageThatDecodesHasOneEncoding(t *testing.T) {
	games := []*core.Game{
		core.GameOf(testgame.New().Game), core.GameOf(testgame.NewRink().Game),
		core.GameOf(testgame.NewGlade().Game), core.GameOf(testgame.NewCircuit().Game), core.GameOf(sametick.NewGame("empty")),
	}
	rapid.Check(t, func(t *rapid.T) {
		g, data := games[rapid.IntRange(0, len(games)-1).Draw(t, "game")], rapid.SliceOfN(rapid.Byte(), 0, 6).Draw(t, "data")
		m, err := Decode(g, data, 0)
		if _, hello := m.(Hello); err == nil && !hello && !reflect.DeepEqual(Encode(g, m), data) {
			t.Fatalf("%v is %+v, which is %v", data, m, Encode(g, m))
		}
	})
}

func TestTheNewestChangesOfTheLargestInputFitAPacket(t *testing.T) {
	type input struct {
		Sliders [88]uint32 `net:"max=4294967295"`
	}
	game := sametick.NewGame("desk")
	sametick.Bot(game, func() func(*sametick.World, sametick.Player) input { return nil })
	if err := core.GameOf(game).Check(); err != nil {
		t.Fatal(err)
	}
	g := core.GameOf(game)
	out, in := NewInputs(g), NewInputs(g)
	for i := range int64(MaxChanges) {
		row := g.Input.NewRow()
		for j := range row {
			row[j] = i % 2 << 31
		}
		view := core.View{From: 32760, To: 32762, At: 32761*core.ViewSteps + i}
		out.Changes = append(out.Changes, Change{Tick: 65530 + 2*i, Row: row, Aimed: true, View: view})
	}
	var w wire.Writer
	out.Write(&w, link.MaxPacket)
	r := wire.NewReader(w.Bytes())
	ReadBody(&r)
	in.Read(&r, 65500, 0)
	n := len(in.Changes)
	if r.Close() != nil || len(w.Bytes()) > link.MaxPacket || n == 0 || !reflect.DeepEqual(in.Changes, out.Changes[MaxChanges-n:]) {
		t.Errorf("%d changes came through in %d bytes", n, len(w.Bytes()))
	}
}

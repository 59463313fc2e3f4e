package server

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/internal/wire"
)

// A rogue speaks the protocol by hand, to say what no client would.
type rogue struct {
	room     *room
	seat     sametick.Player
	link     *link.Link[int]
	up, down closable
}

func (r *room) admitRogue() *rogue { return r.seatRogue(r.reserve("Rogue")) }

func (r *room) seatRogue(seat sametick.Player) *rogue {
	g := &rogue{room: r, seat: seat}
	g.link = link.New(r.now, &g.up, link.MaxMessage, func(int) {})
	if err := r.Connect(r.now, g.seat, &g.down); err != nil {
		r.t.Fatal(err)
	}
	g.say(protocol.Encode(r.game, protocol.Hello{Version: protocol.Version, Game: r.game.Hash()}))
	g.input()
	return g
}

func (g *rogue) send(body func(w *wire.Writer)) {
	r := g.room
	body(g.link.Begin(r.now, link.RidingRoom))
	g.link.Send(r.now, 0)
	g.up.drain(func(packet []byte) { r.Receive(r.now, &g.down, packet) })
}

func (g *rogue) say(message []byte) {
	if err := g.link.Queue(message); err != nil {
		g.room.t.Fatal(err)
	}
	g.send(protocol.Empty.Write)
}

func (g *rogue) input(changes ...protocol.Change) {
	body := protocol.NewInputs(g.room.game)
	body.Changes = changes
	g.send(func(w *wire.Writer) { body.Write(w, MaxPacket) })
}

// Rows of the test game's input: move x and y, aim, fire, jump.
var walking, firing = wire.Row{127, 0, 0, 0, 0}, wire.Row{0, 0, 0, 1, 0}

func TestInputFromTheFarFutureIsRefusedAndNotKept(t *testing.T) {
	r := openRoom(t, Config{FirstTick: 100_000})
	g := r.admitRogue()
	lead := r.game.Ticks(protocol.MaxLead)
	g.input(protocol.Change{Tick: r.world.Tick + 30_000, Row: walking})
	g.input(protocol.Change{Tick: r.world.Tick + lead + 1, Row: walking})
	if pending := r.seats[0].controls.pending; len(pending) != 0 || r.Stats().Refused != 2 {
		t.Errorf("pending %v, with %+v", pending, r.Stats())
	}
}

func TestSavedUpInputMovesNoFaster(t *testing.T) {
	r := openRoom(t, Config{FirstTick: 100_000})
	g := r.admitRogue()
	for i := range int64(2000) {
		g.input(protocol.Change{Tick: r.world.Tick - 30_000 + i, Row: walking})
	}
	if pending := len(r.seats[0].controls.pending); pending > 241 {
		t.Errorf("%d changes are pending", pending)
	}
	r.run(2 * tick)
	if x, ticks := r.rules.Runners.First(r.World()).Pos.X, r.world.Tick-100_000; x != 0.1*float64(ticks) || ticks == 0 {
		t.Errorf("in %d ticks the runner went %v", ticks, x)
	}
}

func TestAShotAtAViewThatNobodyCouldSeeIsClamped(t *testing.T) {
	for name, back := range map[string]int64{"the far past": 30_000, "just too long ago": 17, "the future": -30_000} {
		r := openRoom(t, Config{FirstTick: 100_000})
		g := r.admitRogue()
		crate := r.rules.Crates.Spawn(r.World(), testgame.Crate{Pos: geom.Vec3{X: -30, Z: -5}}, sametick.Nobody)
		crate.Push(geom.Vec3{X: 30}, 0)
		r.run(94 * tick) // It crossed the line of fire 17 snapshots ago.
		from := r.history.Newest - back
		g.input(protocol.Change{
			Tick: r.world.Tick + 1, Row: firing, Aimed: true, View: core.View{From: from, To: from + 1, At: from * core.ViewSteps},
		})
		r.run(2 * tick)
		if crate.Hits != 0 || r.Stats().Refused != 1 || r.rules.Runners.First(r.World()).Ammo != 999 {
			t.Errorf("%s: %d hits, with %+v", name, crate.Hits, r.Stats())
		}
	}
}

func TestMessagesThatOnlyAServerSendsAreCounted(t *testing.T) {
	r := openRoom(t, Config{})
	ada, g := r.enter("Ada"), r.admitRogue()
	g.say(protocol.Encode(r.game, protocol.Seat{Player: core.Player(ada.seat), Left: true}))
	g.say([]byte{0xff, 0xff})
	g.say(protocol.Encode(r.game, protocol.Chat{From: core.Player(ada.seat), Text: "it was Ada"}))
	g.say(protocol.Encode(r.game, protocol.Chat{Text: "two\nlines"}))
	r.run(time.Second)
	if chat := ada.TakeChat(); len(chat) != 1 || chat[0].Name != "Rogue" || r.Stats() != (Stats{Malformed: 2, Refused: 1}) {
		t.Errorf("Ada heard %v, with %+v", chat, r.Stats())
	}
}

func TestAMessageOverTheLimitEndsItsConnection(t *testing.T) {
	r := openRoom(t, Config{})
	g := r.admitRogue()
	g.say(protocol.Encode(r.game, protocol.Chat{Text: strings.Repeat("a", protocol.MaxClientMessage)}))
	if !g.down.closed || r.Stats().Malformed != 1 {
		t.Errorf("closed is %v, with %+v", g.down.closed, r.Stats())
	}
}

// cutShort delivers every beginning of a packet, a longer one and the packet twice.
func cutShort(deliver func([]byte)) func([]byte) {
	return func(packet []byte) {
		for size := range packet {
			deliver(packet[:size])
		}
		deliver(append(slices.Clone(packet), 1))
		deliver(packet)
		deliver(packet)
	}
}

// play runs a short match in which each packet passes through mangle, and returns the world.
func play(t *testing.T, mangle func(deliver func([]byte)) func([]byte)) (*room, *guest) {
	t.Helper()
	r := openRoom(t, Config{Bots: 1})
	r.rules.Crates.Spawn(r.World(), testgame.Crate{Pos: geom.Vec3{Z: -5}}, sametick.Nobody).Push(geom.Vec3{X: 1}, 1)
	g := r.enter("Ada")
	for i := range 300 {
		r.now += tick
		if err := g.SetInput(testgame.Input{Move: geom.Vec2{X: float64(i%3 - 1)}, Fire: true}); err != nil {
			t.Fatal(err)
		}
		g.up.drain(mangle(func(packet []byte) { r.Receive(r.now, g.down, packet) }))
		r.Advance(r.now)
		g.down.drain(mangle(func(packet []byte) { g.Receive(r.now, packet) }))
		g.Frame(r.now)
	}
	return r, g
}

func TestTruncatedAndRepeatedPacketsChangeNothing(t *testing.T) {
	clean, cleanGuest := play(t, func(deliver func([]byte)) func([]byte) { return deliver })
	r, g := play(t, cutShort)
	if !bytes.Equal(r.world.Checkpoint(), clean.world.Checkpoint()) {
		t.Error("the server's world differs")
	}
	if *r.rules.Crates.First(g.World()) != *clean.rules.Crates.First(cleanGuest.World()) || g.Stats().Corrections != 0 {
		t.Error("the client's scene differs")
	}
	if r.Stats().Malformed < 1000 || g.Stats().Malformed < 1000 {
		t.Errorf("the server counted %d and the client %d", r.Stats().Malformed, g.Stats().Malformed)
	}
}

// A packet with a flipped bit can still be well formed, and then spoils its own
// connection. It must not bring down either end.
func TestCorruptPacketsNeverPanic(t *testing.T) {
	malformed := 0
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		r, _ := play(t, func(deliver func([]byte)) func([]byte) {
			return func(packet []byte) {
				packet = slices.Clone(packet)
				for random.IntN(12) == 0 {
					packet[random.IntN(len(packet))] ^= 1 << random.IntN(8)
				}
				deliver(packet)
			}
		})
		if malformed += r.Stats().Malformed; r.seats[0].bot.client.Stats().Malformed != 0 {
			t.Fatalf("seed %d: the harm reached another client", seed)
		}
	}
	if malformed == 0 {
		t.Error("no packet was malformed")
	}
}

func TestAClientCanFillTheLogNoFasterThanItIsRepaired(t *testing.T) {
	logged := 0
	r := openRoom(t, Config{Game: testgame.NewCircuit().Game, OnDesync: func(sametick.Player, error) { logged++ }})
	g := r.admitRogue()
	for i := range int64(30) {
		g.say(protocol.Encode(r.game, protocol.Doubt{Number: 1 << i}))
		r.run(2 * tick)
		g.say(protocol.Encode(r.game, protocol.Finding{}))
	}
	if stats := r.Stats(); logged < repairBurst || logged > repairBurst+1 || stats.Desyncs != logged || stats.Malformed != 30-logged {
		t.Errorf("%d lines in a second, with %+v", logged, stats)
	}
}

package protocol

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// MaxClientMessage bounds a reliable message going up. A line of chat fits, and so
// does a request or a claim of wire.MaxRowBits.
const MaxClientMessage = 1000

// MaxBatch is the most events or updates in a message. It keeps one under link.MaxMessage however large they are.
const MaxBatch = 1000

// A Topic says what a reliable message holds.
type Topic uint8

// The topics of messages.
const (
	TopicHello Topic = iota
	TopicWelcome
	TopicSeat
	TopicChat
	TopicEvents
	TopicRequest
	TopicClaim
	TopicRestart
	TopicUpdates
	TopicDoubt
	TopicFinding
	TopicExplain
	TopicPulse
	TopicQuestion
	TopicAnswer
	TopicDirections
)

// A Message is something that must arrive, once and in order.
type Message interface {
	write(w *wire.Writer, g *core.Game)
}

// Encode returns the bytes of a message.
func Encode(g *core.Game, m Message) []byte { return EncodeIn(new(wire.Writer), g, m) }

// EncodeIn is Encode with no allocation. The bytes replace whatever w held, and are good until it is next used.
func EncodeIn[M Message](w *wire.Writer, g *core.Game, m M) []byte {
	w.Truncate(0)
	m.write(w, g)
	return w.Bytes()
}

// Holds reports whether a message begins as one of the topic does.
func (t Topic) Holds(data []byte) bool {
	r := wire.NewReader(data)
	return r.Count() == int64(t) && !r.Failed()
}

// Decode reads a message. Snapshot numbers and ticks in it are taken to be close to snapshot near.
func Decode(g *core.Game, data []byte, near int64) (Message, error) {
	return DecodeMetered(g, data, near, nil)
}

// DecodeMetered is Decode with a count of each field's bits.
func DecodeMetered(g *core.Game, data []byte, near int64, meter wire.Meter) (Message, error) {
	var m Message
	reader := wire.NewReader(data)
	reader.Meter = meter
	switch r := &reader; Topic(r.CountUpTo(int(TopicDirections))) {
	case TopicHello:
		hello := Hello{Version: r.Count()}
		if hello.Version != Version && !r.Failed() {
			return hello, nil
		}
		hello.Game = r.Bits(64)
		m = hello
	case TopicWelcome:
		m = readWelcome(r, g)
	case TopicSeat:
		m = Seat{core.Player(r.Count()), r.Bool(), r.Bool(), r.Bool(), readText(r), core.Player(r.Count())}
	case TopicChat:
		m = Chat{core.Player(r.Count()), readText(r)}
	case TopicEvents:
		m = readEvents(r, g, near)
	case TopicRequest:
		m = readRequest(r, g)
	case TopicClaim:
		m = Claim{readClaim(nil, r, g, core.ClaimSort(r.CountUpTo(int(core.Suffered))), near*g.TicksPerSnapshot())}
	case TopicRestart:
		m = Restart{}
	case TopicUpdates:
		m = new(UpdateReader).read(r, g)
	case TopicDoubt:
		m = Doubt{r.Count()}
	case TopicFinding:
		m = readFinding(r, g)
	case TopicExplain:
		m = Explain{r.Bool()}
	case TopicPulse:
		m = readPulse(r)
	case TopicQuestion:
		m = readQuestion(r, near*g.TicksPerSnapshot())
	case TopicAnswer:
		m = readAnswer(r)
	case TopicDirections:
		text := readText(r)
		r.Require(len(text) <= MaxByeText)
		m = Directions{text}
	}
	return m, reader.Close()
}

// Hello is a client's first message.
type Hello struct {
	Version int64
	Game    uint64 // the hash of its definition
}

func (m Hello) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicHello))
	w.Count(m.Version)
	w.Bits(m.Game, 64)
}

// Welcome is the server's answer to a Hello that matches.
type Welcome struct {
	Player   core.Player // or a spectator, as its range says
	Tick     int64       // both ends count the connection's server time from this tick
	Block    int64       // of the ids that the client launches under
	Settings []int
	// Redone, unless it is 0, says that the room has been resumed from a checkpoint since the player
	// was last in it, and is the first tick that was run again. The events since Recap before that follow.
	Redone int64
}

func (m Welcome) write(w *wire.Writer, g *core.Game) {
	w.Count(int64(TopicWelcome))
	w.Count(int64(m.Player))
	w.Count(m.Tick)
	w.Count(m.Block)
	g.WriteSettings(w, m.Settings)
	w.Count(m.Redone)
}

func readWelcome(r *wire.Reader, g *core.Game) Welcome {
	m := Welcome{core.Player(r.Count()), r.Count(), int64(r.CountUpTo(core.Blocks - 1)), g.ReadSettings(r), r.Count()}
	r.Require(m.Player != 0 && m.Tick < wire.MaxExact && m.Redone <= m.Tick+1)
	return m
}

// Seat tells of a player who is in the game, or no longer is.
type Seat struct {
	Player               core.Player
	Left, Bot, Connected bool
	Name                 string
	RoomOwner            core.Player // now that this is so
}

func (m Seat) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicSeat))
	w.Count(int64(m.Player))
	w.Bool(m.Left)
	w.Bool(m.Bot)
	w.Bool(m.Connected)
	w.Blob([]byte(m.Name))
	w.Count(int64(m.RoomOwner))
}

// Chat is a line of text. From is 0 going up, and in a notice from the server.
type Chat struct {
	From core.Player
	Text string
}

func (m Chat) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicChat))
	w.Count(int64(m.From))
	w.Blob([]byte(m.Text))
}

// A Request is something that a player asks of the game.
type Request struct {
	Type *core.RequestType
	Row  wire.Row
}

func (m Request) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicRequest))
	w.Count(int64(m.Type.Index))
	m.Type.Schema.WriteWhole(w, wire.Owner, m.Row)
}

func readRequest(r *wire.Reader, g *core.Game) Request {
	if t := pick(r, g.Requests); t != nil {
		return Request{t, t.Schema.ReadRow(r, wire.Owner)}
	}
	return Request{}
}

// Directions say where a room is about to move, as a Bye will once it has. Empty ones take back the last.
type Directions struct{ Text string }

func (m Directions) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicDirections))
	w.Blob([]byte(cut(m.Text, MaxByeText)))
}

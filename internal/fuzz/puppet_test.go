package fuzz

import (
	"bytes"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/wire"
)

// The low two bits of an op say what its step sends. The next three are the ticks that pass first.
const (
	aBody = iota
	aMessage
	aPacket
	aPause // of seconds, in place of the ticks

	sortBits = 2
	maxWait  = 7
)

// recordedTicks is long enough for a player to join, take a seat, shoot and be hit.
const recordedTicks = 60

// A puppet is a link that says what a script tells it to. Its numbers and acks are
// right, so that a changed step reaches the parser behind them.
type puppet struct {
	*link.Link[struct{}]
	out    tray
	packet link.Packet
}

func newPuppet() *puppet {
	p := new(puppet)
	p.Link = link.New(0, &p.out, link.MaxMessage, func(struct{}) {})
	return p
}

// hear takes a packet, and returns the steps that would have sent it.
func (p *puppet) hear(now time.Duration, packet []byte) (steps []Step) {
	if p.Open(&p.packet, packet) != nil {
		return nil
	}
	p.Accept(now, &p.packet)
	for message, _ := p.Next(); message != nil; message, _ = p.Next() {
		steps = append(steps, Step{Op: aMessage, Data: bytes.Clone(message)})
	}
	var body wire.Writer
	for bit := p.packet.Body.Bool(); !p.packet.Body.Failed(); bit = p.packet.Body.Bool() {
		body.Bool(bit)
	}
	// A byte that holds only padding would be one too many after a header of another length.
	data, _ := bytes.CutSuffix(body.Bytes(), []byte{0})
	return append(steps, Step{Op: aBody, Data: data})
}

// perform sends a step. A body goes alone, in each length that its zeros allow, until one is taken.
func (p *puppet) perform(now time.Duration, s Step, send func(packet []byte, bare bool) (taken bool)) {
	switch s.Op % (1 << sortBits) {
	case aPacket:
		send(s.Data, false)
	case aMessage:
		for _, message := range s.Amended() {
			_ = p.Queue(message) // One that is too long for a link is not sent.
		}
		for i := 0; i < 4 && p.Due(now) > 0; i++ {
			protocol.Empty.Write(p.Begin(now, link.FullRoom))
			p.Send(now, struct{}{})
			send(p.out.take()[0], false)
		}
	case aBody:
		s.Write(p.Begin(now, 0))
		p.Send(now, struct{}{})
		packet := p.out.take()[0]
		for _, form := range append(Forms(packet), append(bytes.Clone(packet), 0)) {
			if send(form, true) {
				return
			}
		}
	}
}

// waits returns the lengths of time that pass before a step.
func waits(s Step) (all []time.Duration) {
	n := int(s.Op >> sortBits & maxWait)
	if s.Op%(1<<sortBits) == aPause {
		return []time.Duration{time.Duration(n) * time.Second / 2}
	}
	for range n {
		all = append(all, tick)
	}
	return all
}

// A recording is what an honest bot and its server said to each other, and how the room then stood.
type recording struct {
	up, down []Step
	packets  [][]byte // the first that went up, and the first that came down
	room     *room
}

func record(config server.Config) recording {
	r := open(config)
	bot := r.connect(must(r.Join(0, "Ada")))
	made := recording{room: r}
	type way struct {
		ear   *puppet
		steps *[]Step
		last  int
	}
	ways := map[bool]*way{true: {newPuppet(), &made.up, 0}, false: {newPuppet(), &made.down, 0}}
	for i := 1; i <= recordedTicks; i++ {
		r.step(tick, func(up bool, packet []byte) {
			ways[!up].ear.Begin(r.now, 0) // It has then sent all that the other end may ack.
			if len(made.packets) < len(ways) {
				made.packets = append(made.packets, packet)
			}
			w := ways[up]
			for _, s := range w.ear.hear(r.now, packet) {
				s.Op, w.last = s.Op|byte(min(i-w.last, maxWait))<<sortBits, i
				*w.steps = append(*w.steps, s)
			}
		})
		if i == recordedTicks/2 {
			_ = bot.Say("hello") // Without it the recording only lacks a line of chat.
		}
	}
	return made
}

// seed returns the input that picks a room and plays some steps in it.
func seed(room int, steps ...Step) []byte { return append([]byte{byte(room)}, Script(steps...)...) }

func isMessage(s Step) bool { return s.Op%(1<<sortBits) == aMessage }

func (r recording) messages() []Step {
	return slices.DeleteFunc(slices.Concat(r.up, r.down), func(s Step) bool { return !isMessage(s) })
}

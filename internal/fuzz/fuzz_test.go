package fuzz

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/wire"
)

// FuzzServer has a stranger say anything to a room, from the handshake on, beside an honest player.
func FuzzServer(f *testing.F) {
	for i, config := range rooms {
		made, game := record(config), core.GameOf(config.Game)
		for _, m := range []protocol.Message{protocol.Doubt{Number: 20}, protocol.Restart{}} {
			made.up = append(made.up, Step{Op: aMessage | 1<<sortBits, Data: protocol.Encode(game, m)})
		}
		finding := protocol.Finding{Desync: core.Desync{Tick: 40, Kind: game.Kinds[0], ID: 1}}
		f.Add(seed(i, append(made.up, Step{Op: aMessage | maxWait<<sortBits, Data: protocol.Encode(game, finding)})...))
		f.Add(seed(i, Step{Op: aPacket, Data: made.packets[0]}))
	}
	f.Fuzz(session(toServer).check)
}

// FuzzClient has a dishonest host say anything to a bot, from the welcome on.
func FuzzClient(f *testing.F) {
	for i, config := range rooms {
		made := record(config)
		f.Add(seed(i, made.down...))
		f.Add(seed(i, Step{Op: aPacket | 1<<sortBits, Data: made.packets[1]}))
	}
	f.Fuzz(session(toClient).check)
}

// FuzzMessage checks that whatever is read as a message is written back as the same one.
func FuzzMessage(f *testing.F) {
	var boast wire.Writer // a line of chat that says it is far longer than it is
	for _, count := range []int64{int64(protocol.TopicChat), 0, 1 << 24} {
		boast.Count(count)
	}
	f.Add(seed(0, Step{Data: boast.Bytes()}))
	for i, config := range rooms {
		seen := map[[2]int]bool{}
		for _, s := range record(config).messages() {
			if shape := [2]int{int(s.Data[0]), len(s.Data)}; !seen[shape] {
				seen[shape] = true
				f.Add(seed(i, s))
			}
		}
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		config, steps := pick(input)
		game := core.GameOf(config.Game)
		for _, s := range steps {
			for _, data := range s.Amended() {
				var m protocol.Message
				var err error
				// The shortest items take a few bits, and some hundreds of bytes once read.
				Within(t, 64<<10+4<<10*len(data), func() { m, err = protocol.Decode(game, data, 0) })
				if err != nil {
					continue
				}
				if again, err := protocol.Decode(game, protocol.Encode(game, asSent(m)), 0); err != nil || !reflect.DeepEqual(again, m) {
					t.Fatalf("%x is %+v, which is written as %+v: %v", data, m, again, err)
				}
			}
		}
	})
}

// asSent gives a launch the whole id that its sender had, since only the serial travels.
func asSent(m protocol.Message) protocol.Message {
	if claim, ok := m.(protocol.Claim); ok && claim.Sort == core.Launched {
		claim.Flight = core.LaunchedID(0, int64(claim.Flight))
		return claim
	}
	return m
}

// FuzzCheckpoint resumes a room from anything, and has its players come back and play.
func FuzzCheckpoint(f *testing.F) {
	for i, config := range rooms {
		config.Bots, config.Seats = 1, 3
		f.Add(seed(i, Step{Data: record(config).room.Checkpoint()}))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		config, steps := pick(input)
		for _, s := range steps[:min(len(steps), 1)] {
			for _, checkpoint := range s.Amended() {
				Within(t, sessionBound+64*len(checkpoint), func() { resume(t, config, checkpoint) })
			}
		}
	})
}

func resume(t *testing.T, config server.Config, checkpoint []byte) {
	s, err := server.Resume(0, config, checkpoint)
	if err != nil {
		return
	}
	world := core.WorldOf(s.World())
	if again, err := core.Restore(core.GameOf(config.Game), world.Checkpoint()); err != nil || !bytes.Equal(again.Checkpoint(), world.Checkpoint()) {
		t.Fatalf("the world that was restored does not come back from its own checkpoint: %v", err)
	}
	r := &room{Server: s, config: config}
	for _, seat := range s.Seats() {
		if !seat.Bot && len(r.players) < 2 {
			r.connect(seat.Player)
		}
	}
	for range 20 {
		r.step(tick, nil)
	}
	for _, p := range r.players {
		p.expectUnharmed(t)
	}
}

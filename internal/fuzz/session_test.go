package fuzz

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/wire"
)

// sessionBound is about ten times what the longest script allocates if it is honest.
const sessionBound = 16 << 20

// An outcome is all that can be seen of a session.
type outcome struct {
	sent    [][]byte
	numbers []float64
}

// A victim is the end of a room that a script is played to.
type victim interface {
	// receive reports whether the packet was well formed.
	receive(now time.Duration, packet []byte) bool
	// pass moves it on from now, and returns what it has sent.
	pass(now, d time.Duration) [][]byte
	// look returns its numbers, having checked that all are finite.
	look(t *testing.T) []float64
	finish(t *testing.T)
}

// A session makes a victim.
type session func(config server.Config) victim

// A judge is given each packet that holds only a body, and the way to deliver it.
type judge func(packet []byte, deliver func([]byte) bool) bool

// check plays a script, and then again with nothing in place of each body that was refused. The two must end alike.
func (begin session) check(t *testing.T, input []byte) {
	config, steps := pick(input)
	var verdicts []bool
	var first outcome
	Within(t, sessionBound, func() {
		first = play(t, begin(config), steps, func(packet []byte, deliver func([]byte) bool) bool {
			verdicts = append(verdicts, deliver(packet))
			return verdicts[len(verdicts)-1]
		})
	})
	second := play(t, begin(config), steps, func(packet []byte, deliver func([]byte) bool) bool {
		if len(verdicts) == 0 || !verdicts[0] {
			packet = nil
		}
		verdicts = verdicts[min(len(verdicts), 1):]
		return deliver(packet)
	})
	if !reflect.DeepEqual(first, second) {
		t.Fatal("a packet that was counted as malformed had an effect")
	}
}

func play(t *testing.T, v victim, steps []Step, judge judge) (o outcome) {
	liar, now := newPuppet(), time.Duration(0)
	deliver := func(packet []byte) bool { return v.receive(now, packet) }
	// What was claimed or pressed for a later tick has its effect in the last steps.
	for _, s := range slices.Concat(steps, slices.Repeat([]Step{{Op: aPacket | maxWait<<sortBits}}, 2)) {
		for _, d := range waits(s) {
			sent := v.pass(now, d)
			now += d
			for _, packet := range sent {
				liar.hear(now, packet)
			}
			o.sent, o.numbers = append(o.sent, sent...), v.look(t)
		}
		liar.perform(now, s, func(packet []byte, bare bool) bool {
			if bare {
				return judge(packet, deliver)
			}
			return deliver(packet)
		})
	}
	v.finish(t)
	return o
}

// A served victim is a room with a witness in it.
type served struct {
	*room
	down    tray
	scratch []float64
}

func toServer(config server.Config) victim {
	v := &served{room: open(config)}
	if err := v.Connect(0, must(v.Join(0, "Ada")), &v.down); err != nil {
		panic(err)
	}
	return v
}

func (v *served) receive(now time.Duration, packet []byte) bool {
	before := v.Stats().Malformed
	v.Receive(now, &v.down, packet)
	return v.Stats().Malformed == before
}

func (v *served) pass(_, d time.Duration) [][]byte {
	v.step(d, nil)
	return v.down.take()
}

func (v *served) look(t *testing.T) []float64 {
	v.scratch = numbers(t, v.scratch[:0], v.World())
	return v.scratch
}

func (v *served) finish(t *testing.T) {
	v.players[0].expectUnharmed(t)
	if _, err := server.Resume(0, v.config, v.Checkpoint()); err != nil {
		t.Fatalf("a player has left the room with no checkpoint to resume from: %v", err)
	}
}

// A misled victim is a bot.
type misled struct {
	player
	scratch []float64
}

func toClient(config server.Config) victim {
	v := &misled{player: player{Client: newBot(config)}}
	v.Connect(0, &v.up)
	return v
}

func (v *misled) receive(now time.Duration, packet []byte) bool {
	before := v.Stats().Malformed
	v.Receive(now, packet)
	return v.Stats().Malformed == before
}

func (v *misled) pass(now, _ time.Duration) [][]byte {
	v.Frame(now)
	return v.up.take()
}

func (v *misled) look(t *testing.T) []float64 {
	v.scratch = append(numbers(t, v.scratch[:0], v.World()), float64(v.Stats().EntityUpdates))
	return v.scratch
}

func (v *misled) finish(t *testing.T) {
	if loss := v.Stats().Loss; !(loss >= 0 && loss <= 1) {
		t.Fatalf("the client sees a loss of %v", loss)
	}
}

// A recording that was refused would leave the fuzzer at the door.
func TestEveryRecordedBodyIsTakenAgain(t *testing.T) {
	for i, config := range rooms {
		made := record(config)
		for v, steps := range map[victim][]Step{toServer(config): made.up, toClient(config): made.down} {
			taken := 0
			play(t, v, Steps(Script(steps...)), func(packet []byte, deliver func([]byte) bool) bool {
				if !deliver(packet) {
					return false
				}
				taken++
				return true
			})
			if bodies := len(slices.DeleteFunc(steps, isMessage)); taken != bodies || bodies < 10 {
				t.Errorf("in room %d, the %T took %d of %d bodies", i, v, taken, bodies)
			}
		}
	}
}

func TestTheRecordingsHoldEveryUsualTopicAndClaim(t *testing.T) {
	topics, claims := map[int64]bool{}, map[core.ClaimSort]bool{}
	for _, config := range rooms {
		for _, s := range record(config).messages() {
			r := wire.NewReader(s.Data)
			topics[r.Count()] = true
			if claim, ok := must(protocol.Decode(core.GameOf(config.Game), s.Data, 0)).(protocol.Claim); ok {
				claims[claim.Sort] = true
			}
		}
	}
	// Restarts, doubts and findings come only of mishaps, so FuzzServer adds them.
	if len(topics) < int(protocol.TopicFinding)+1-3 || len(claims) <= int(core.Suffered) {
		t.Errorf("the recordings hold only the topics %v and the claims %v", topics, claims)
	}
}

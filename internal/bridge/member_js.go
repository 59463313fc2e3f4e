package bridge

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"time"
	"unsafe"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/hosting"
	"github.com/sametick/sametick/internal/server"
)

// ownPlayer stands for this machine's own player where a peer is expected.
const ownPlayer = 0

// member is set in the program that a hosted room's worker runs. That one never uses its client.
var member *hosting.Member

//go:wasmimport page post
func pagePost(to uint32, packet unsafe.Pointer, length int32)

//go:wasmimport page reconnect
func pageReconnect()

func post(to hosting.Peer, packet []byte) {
	pagePost(uint32(to), unsafe.Pointer(unsafe.SliceData(packet)), int32(len(packet)))
}

//go:wasmexport enter
func enter(ms float64, self, host uint32, seed float64, length int32) unsafe.Pointer {
	began := time.Now()
	config := hosting.Config{
		Room: server.Config{
			Game: current.rules, Seed: uint64(seed), Stopwatch: func() time.Duration { return time.Since(began) },
			OnFault:  func(err error) { fmt.Fprintln(os.Stderr, err) },
			OnDesync: func(p sametick.Player, err error) { fmt.Fprintf(os.Stderr, "player %d was repaired: %v\n", p, err) },
		},
		Self: hosting.Peer(self), Host: hosting.Peer(host), Nonce: rand.Uint32(), Send: post, Reconnect: pageReconnect,
		Deliver: func(packet []byte) { post(ownPlayer, packet) },
		OnPanic: func(any) { debug.PrintStack() },
	}
	err := readEntry(&config, string(inboxBytes(length)))
	if err == nil {
		member, err = hosting.New(clock(ms), config)
	}
	current.out = current.out[:0]
	current.out.problem(err)
	return handOver(current.out)
}

//go:wasmexport deliver
func deliver(ms float64, from uint32, length int32) {
	if from == ownPlayer {
		member.Forward(clock(ms), inboxBytes(length))
	} else {
		member.Receive(clock(ms), hosting.Peer(from), inboxBytes(length))
	}
}

//go:wasmexport advance
func advance(ms float64) unsafe.Pointer {
	current.out = current.out[:0]
	current.out.standing(member, member.Advance(clock(ms)))
	return handOver(current.out)
}

//go:wasmexport introduce
func introduce(peer uint32, length int32) {
	member.Introduce(hosting.Peer(peer), string(inboxBytes(length)))
}

//go:wasmexport route
func route(_ float64, peer, path uint32) { member.Route(hosting.Peer(peer), hosting.Path(path)) }

//go:wasmexport suggest
func suggest(host uint32) { member.Suggest(hosting.Peer(host)) }

//go:wasmexport signal
func signal(to uint32, length int32) bool {
	return member.Signal(hosting.Peer(to), string(inboxBytes(length)))
}

//go:wasmexport redial
func redial() { member.Redial() }

//go:wasmexport depart
func depart(ms float64) { member.Leave(clock(ms)) }

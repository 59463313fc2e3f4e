package bridge

import (
	"fmt"
	"os"
	"runtime"
	"time"
	"unsafe"

	"github.com/sametick/sametick"
)

// The page starts the program afresh for each match, so there is one of each.
var (
	offered []*sametick.Game
	current *bridge
	inbox   []float64 // what the page passes in; floats, so that it is aligned for input
)

// Run answers the page's calls for ever. The program's last argument names the game.
func Run(games []*sametick.Game) {
	var err error
	offered = games
	if current, err = open(games, os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	select {}
}

// A channel is the page's WebTransport session or WebSocket.
type channel struct{ ordered bool }

func (c *channel) Send(packet []byte) bool {
	return pageSend(unsafe.Pointer(unsafe.SliceData(packet)), int32(len(packet)))
}

func (c *channel) Ordered() bool { return c.ordered }

// Close does nothing: the page owns its connections.
func (*channel) Close() {}

//go:wasmimport page send
func pageSend(packet unsafe.Pointer, length int32) bool

// reserve returns where the page is to write the bytes that go with its next call.
//
//go:wasmexport reserve
func reserve(length int32) unsafe.Pointer {
	if words := int(length)/8 + 1; len(inbox) < words {
		inbox = make([]float64, words)
	}
	return unsafe.Pointer(&inbox[0])
}

//go:wasmexport connect
func connect(ms float64, ordered bool) { current.client.Connect(clock(ms), &channel{ordered}) }

//go:wasmexport receive
func receive(ms float64, length int32) { current.client.Receive(clock(ms), inboxBytes(length)) }

//go:wasmexport frame
func frame(ms float64, inputs int32) unsafe.Pointer {
	return handOver(current.frame(clock(ms), inbox[:inputs]))
}

//go:wasmexport poll
func poll(ms float64) unsafe.Pointer { return handOver(current.poll(clock(ms))) }

//go:wasmexport say
func say(length int32) unsafe.Pointer { return handOver(current.say(string(inboxBytes(length)))) }

//go:wasmexport request
func request(index, values int32) unsafe.Pointer {
	return handOver(current.request(int(index), inbox[:values]))
}

//go:wasmexport explain
func explain(on bool) unsafe.Pointer { return handOver(current.explain(on)) }

//go:wasmexport leave
func leave(ms float64) { current.client.Leave(clock(ms)) }

func clock(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func inboxBytes(length int32) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(&inbox[0])), length) }

// handOver ends a call. It yields first: wasm has one thread and no preemption,
// so the collector runs only when a goroutine gives way.
func handOver(report numbers) unsafe.Pointer {
	runtime.Gosched()
	return unsafe.Pointer(&report[0])
}

// The lab as a program for a browser. web/lab/engine.ts makes the calls, and is answered in JSON.
package main

import (
	"encoding/json"
	"runtime"
	"time"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/lab"
)

var (
	current       *lab.Lab
	inbox, outbox []byte
)

func main() { select {} }

// reserve returns where the page is to write the query that goes with its next call.
//
//go:wasmexport reserve
func reserve(length int32) unsafe.Pointer {
	inbox = make([]byte, length, length+1)
	return unsafe.Pointer(unsafe.SliceData(inbox))
}

//go:wasmexport configure
func configure() int32 {
	offer := lab.OfferFor(string(inbox))
	if current == nil {
		current = lab.New(1)
	}
	return answer(offer, current.Set(offer.Settings))
}

//go:wasmexport advance
func advance(ms float64) int32 {
	return answer(current.Run(time.Duration(ms * float64(time.Millisecond))))
}

//go:wasmexport steer
func steer(x, y float64) { current.Steer(geom.Vec2{X: x, Y: y}) }

//go:wasmexport fire
func fire(x, y float64) { current.Fire(geom.Vec2{X: x, Y: y}) }

//go:wasmexport fireAtB
func fireAtB() { current.FireAtB() }

//go:wasmexport shove
func shove() { current.Shove() }

// answered returns where the answer to the last call is.
//
//go:wasmexport answered
func answered() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(outbox)) }

// answer returns its length. An error is a fault in the lab, and the page shows the panic.
func answer(value any, err error) int32 {
	if err == nil {
		outbox, err = json.Marshal(value)
	}
	if err != nil {
		panic(err)
	}
	runtime.Gosched() // The collector runs only when a goroutine gives way.
	return int32(len(outbox))
}

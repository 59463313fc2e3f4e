package bridge

import (
	"bytes"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
)

// These are used by a program that shows a replay, which never uses its client.
var (
	replay     screening
	replayFile []byte
)

// sniffReplay is given the start of a file and its size, so that what is no replay is refused before it is read.
//
//go:wasmexport sniffReplay
func sniffReplay(length int32, size float64) unsafe.Pointer {
	replay.out = replay.out[:0]
	replay.out.problem(tape.Sniff(bytes.NewReader(inboxBytes(length)), int64(size)))
	return handOver(replay.out)
}

// reserveReplay returns where the page is to write the whole file.
//
//go:wasmexport reserveReplay
func reserveReplay(size int32) unsafe.Pointer {
	replayFile = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(replayFile))
}

//go:wasmexport openReplay
func openReplay() unsafe.Pointer { return handOver(replay.open(offered, replayFile)) }

//go:wasmexport showReplay
func showReplay(time, me float64, jump bool) unsafe.Pointer {
	return handOver(replay.show(time, core.Player(me), jump))
}

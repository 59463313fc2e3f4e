package page

import (
	"encoding/binary"
	"errors"
)

// These are from the binary format of WebAssembly.
const (
	wasmHeaderLength = 8
	dataSection      = 11
	i32Const, end    = 0x41, 0x0b
)

// maxData is far more than a program's initial memory, and within what a browser takes as one segment.
const maxData = 1 << 29

// Joining may make the data maxSwelling times as long, and swellingSlack bytes more.
const maxSwelling, swellingSlack = 16, 1 << 20

var errNotWasm = errors.New("the compiler's output is not WebAssembly of a form that Sametick knows: use the Go version in go.mod")

// joinSegments returns a module whose data is one segment. Go's linker leaves out each run of zeros, which
// makes some 70,000 segments. Their addresses hardly compress, while the zeros compress to nothing.
func joinSegments(module []byte) ([]byte, error) {
	r := wasmReader{rest: module}
	joined := append([]byte{}, r.take(wasmHeaderLength)...)
	for len(r.rest) > 0 {
		id := r.number()
		r.require(id < 0x80) // It is written back as one byte.
		body := r.take(r.number())
		if id == dataSection {
			data := wasmReader{rest: body}
			body = data.asOneSegment()
			r.failed = r.failed || data.failed
		}
		joined = append(binary.AppendUvarint(append(joined, byte(id)), uint64(len(body))), body...)
	}
	if r.failed {
		return nil, errNotWasm
	}
	return joined, nil
}

// A wasmReader gives zeros once it has failed.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) require(ok bool) bool {
	if !ok {
		r.rest, r.failed = nil, true
	}
	return ok
}

func (r *wasmReader) number() int {
	n, length := binary.Uvarint(r.rest)
	if !r.require(length > 0 && n < maxData) {
		return 0
	}
	r.rest = r.rest[length:]
	return int(n)
}

func (r *wasmReader) take(length int) (taken []byte) {
	if r.require(length <= len(r.rest)) {
		taken, r.rest = r.rest[:length], r.rest[length:]
	}
	return taken
}

// asOneSegment reads a data section, and returns one that fills the memory alike from address 0.
func (r *wasmReader) asOneSegment() []byte {
	var memory []byte
	section := r.rest
	for count := r.number(); count > 0 && !r.failed; count-- {
		// The address is signed, but never negative.
		mode, opening, at, closing := r.number(), r.number(), r.number(), r.number()
		r.require(mode == 0 && opening == i32Const && closing == end)
		data := r.take(r.number())
		if at+len(data) > maxSwelling*len(section)+swellingSlack {
			return section // Data so sparse is left in its segments.
		}
		memory = append(memory, make([]byte, max(at+len(data)-len(memory), 0))...)
		copy(memory[at:], data)
	}
	return append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
}

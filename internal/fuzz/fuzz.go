// Package fuzz is what the fuzz targets share. Its own tests are those that take both ends of a room.
package fuzz

import (
	"bytes"
	"math/bits"
	"runtime"
	"testing"

	"github.com/sametick/sametick/internal/wire"
)

const (
	// separator stands between steps. With lengths in its place, inserting a byte would spoil every later step.
	separator = "\xfe\xfd\xfc"
	stepHead  = 4
	// MaxSteps keeps one run short.
	MaxSteps = 256
)

// A Step is a part of a script, which is how one input stands for a whole conversation.
type Step struct {
	Op   byte // means what the target likes
	Data []byte

	at     int
	number byte
}

// Script returns the input that [Steps] reads as the given steps.
func Script(steps ...Step) (script []byte) {
	for i, s := range steps {
		// Each starts with a place of its own, so that one changed byte is enough to amend it there.
		script = append(append(append(script, s.Op, byte(37*i), byte(i), 0), s.Data...), separator...)
	}
	return script
}

// Steps reads any input as a script.
func Steps(script []byte) (steps []Step) {
	for part := range bytes.SplitSeq(script, []byte(separator)) {
		if len(part) >= stepHead && len(steps) < MaxSteps {
			steps = append(steps, Step{part[0], part[stepHead:], int(part[1]) | int(part[2])<<8, part[3]})
		}
	}
	return steps
}

// Write writes the step's data as bits. It may amend one count among them to about
// a power of two, which a fuzzer that changes whole bytes would hardly ever do.
func (s Step) Write(w *wire.Writer) {
	r, size := wire.NewReader(s.Data), 8*len(s.Data)
	for i := 0; i < size; i++ {
		if s.number != 0 && i == s.at%size {
			i += 2*bits.Len64(uint64(r.Count()+1)) - 2
			w.Count(max(1<<(s.number%64%61)+int64(s.number/64)-2, 0))
		} else {
			w.Bool(r.Bool())
		}
	}
}

// Forms returns data, and the same less a last byte of zeros. Padding that has
// been moved may leave a byte too many, and a parser takes at most one of the two.
func Forms(data []byte) [][]byte {
	if short, ok := bytes.CutSuffix(data, []byte{0}); ok {
		return [][]byte{data, short}
	}
	return [][]byte{data}
}

// Amended returns the forms of the step's data, as Write leaves it.
func (s Step) Amended() [][]byte {
	if s.number == 0 {
		return [][]byte{s.Data}
	}
	var w wire.Writer
	s.Write(&w)
	return Forms(w.Bytes())
}

// Within fails the test if f allocates more than a number of bytes in all.
func Within(t *testing.T, limit int, f func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(limit) {
		t.Fatalf("it allocated %d bytes, and the bound is %d", used, limit)
	}
}

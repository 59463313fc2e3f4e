package page

import (
	"bytes"
	"testing"

	"github.com/sametick/sametick/internal/fuzz"
)

// FuzzSaved checks that only a file as it was saved is taken for a page.
func FuzzSaved(f *testing.F) {
	build := make([]byte, 32)
	good := Whole{Page: site{indexFile: file{content: compress([]byte("<p>"))}}}.encode(build)
	f.Add(good)
	f.Add(good[:40])
	f.Fuzz(func(t *testing.T, saved []byte) {
		var err error
		fuzz.Within(t, 1<<20+16*len(saved), func() { _, err = decodeWhole(bytes.NewReader(saved), build) })
		if (err == nil) != bytes.Equal(saved, good) {
			t.Fatalf("%q gave %v", saved, err)
		}
	})
}

// FuzzSegments checks that joining a module's data leaves a module that needs no more joining.
func FuzzSegments(f *testing.F) {
	const head = "\x00asm\x01\x00\x00\x00"
	f.Add([]byte(head + "\x01\x01\x00" + "\x0b\x0e\x02" + "\x00\x41\x06\x0b\x01c" + "\x00\x41\x02\x0b\x02ab" + "\x00\x02\x01n"))
	f.Add([]byte(head + "\x0b\x08\x01" + "\x00\x41\x80\x20\x0b\x01z"))
	f.Fuzz(func(t *testing.T, module []byte) {
		var joined []byte
		var err error
		fuzz.Within(t, 16<<20+256*len(module), func() { joined, err = joinSegments(module) })
		if err != nil {
			return
		}
		if again, err := joinSegments(joined); err != nil || !bytes.Equal(again, joined) {
			t.Fatalf("%q became %.100q, and then %.100q: %v", module, joined, again, err)
		}
	})
}

package wire

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"
)

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var w Writer
		var checks []func(r *Reader) bool
		for range rapid.IntRange(0, 20).Draw(t, "values") {
			mark, n := w.Len(), rapid.IntRange(0, 64).Draw(t, "bits")
			w.Bits(1<<64-1, n)
			w.Truncate(mark)

			raw, signed := rapid.Uint64().Draw(t, "raw"), rapid.Int64Range(-MaxExact, MaxExact).Draw(t, "signed")
			blob := rapid.SliceOfN(rapid.Byte(), 0, 5).Draw(t, "blob")
			w.Bits(raw, n)
			w.Signed(signed)
			w.Blob(blob)
			checks = append(checks, func(r *Reader) bool {
				return r.Bits(n) == raw&(1<<n-1) && r.Signed() == signed && bytes.Equal(r.Blob(), blob)
			})
		}
		r := NewReader(w.Bytes())
		for i, same := range checks {
			if !same(&r) {
				t.Fatalf("value %d changed", i)
			}
		}
		if err := r.Close(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAReaderRefusesWhatNoWriterWrote(t *testing.T) {
	var long Writer
	long.Count(1 << 40)
	for name, c := range map[string]struct {
		data []byte
		read func(r *Reader)
	}{
		"too few bits":       {[]byte{1}, func(r *Reader) { r.Bits(9) }},
		"a byte left over":   {[]byte{1, 0}, func(r *Reader) { r.Bits(8) }},
		"padding that's set": {[]byte{0x81}, func(r *Reader) { r.Bool() }},
		"an endless count":   {make([]byte, 100), func(r *Reader) { r.Count() }},
		"a count too large":  {long.Bytes(), func(r *Reader) { r.CountUpTo(1000) }},
		"a terabyte blob":    {long.Bytes(), func(r *Reader) { r.Blob() }},
	} {
		r := NewReader(c.data)
		if c.read(&r); r.Close() == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestACounterIsWidenedToTheNearest(t *testing.T) {
	for _, c := range [][2]int64{{65535, 65536}, {65536, 65535}, {1 << 32, 1<<32 - 30000}, {1<<32 - 1, 1<<32 + 30000}} {
		var w Writer
		w.Bits(uint64(c[1]), 16)
		if r := NewReader(w.Bytes()); r.Near(c[0], 16) != c[1] {
			t.Errorf("%d was not found near %d", c[1], c[0])
		}
	}
}

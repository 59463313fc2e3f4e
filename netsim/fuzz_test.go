package netsim

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/fuzz"
)

// FuzzTrace checks that any file that is read as a trace gives a usable delay and loss at every time.
func FuzzTrace(f *testing.F) {
	for _, text := range []string{
		"0,10\n1000,80.5,0.25\n1500,30\n",
		"\ufeff# a train\r\nloss;\"Time ms\";note;delay_ms\r\n0,5;1700000000000;tunnel;1.200\r\n",
		"time_ms\tdelay_ms\r0\t1e3\r8e12\t0x1p4\t\r",
		"\xff\xfe0\x00,\x005\x00\n\x007\x00,\x009\x00",
	} {
		f.Add([]byte(text))
	}
	for _, text := range pingFiles() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		var trace *Trace
		var err error
		fuzz.Within(t, 1<<20+512*len(file), func() { trace, err = ReadTrace(bytes.NewReader(file)) })
		if err != nil {
			return
		}
		if last := trace.rows[len(trace.rows)-1]; trace.length <= last.from {
			t.Fatalf("it lasts %v, and its last row starts at %v", trace.length, last.from)
		}
		for _, row := range trace.rows {
			if delay, loss := trace.at(row.from); delay != row.delay || loss != row.loss {
				t.Fatalf("the row %+v gives %v and %v", row, delay, loss)
			}
		}
		for _, now := range []time.Duration{0, time.Hour, trace.length, math.MaxInt64} {
			if delay, loss := trace.at(now); delay < 0 || delay > maxDelay || !(loss >= 0 && loss <= 1) {
				t.Fatalf("at %v it gives %v and %v", now, delay, loss)
			}
		}
	})
}

package netsim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"time"
	"unicode/utf16"
)

// maxTraceSize bounds a trace file, in bytes.
const maxTraceSize = 64 << 20

// maxTraceSpan keeps a trace's length, which is up to twice as much, inside a time.Duration.
const maxTraceSpan = 366 * 24 * time.Hour

// dressing matches what text picks up on its way through a terminal or a chat: colours, and the fences round code.
var dressing = regexp.MustCompile("\x1b\\[[\\d;?]*[a-zA-Z]|(?m:^```\\w*$)")

// ReadTrace reads the saved output of ping, from Linux, macOS or Windows, or a CSV of time_ms,delay_ms[,loss].
//
// Each ping lasts until the next was sent. Half its round trip is the delay, and if it got no reply, every
// packet is lost for that long. A CSV's delay is one way. Under a header, its columns may come in any order and
// among others. A row holds until the next, and the last for as long as the one before it. Either trace then repeats.
func ReadTrace(r io.Reader) (*Trace, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxTraceSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxTraceSize {
		return nil, fmt.Errorf("the trace is over the limit of %d bytes: cut it, since it repeats anyway", maxTraceSize)
	}
	// A Windows program that is piped through another can end a line with two carriage returns.
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(decodeText(data))
	if strings.Contains(text, "\x00") {
		return nil, errors.New("the trace is not plain text: save it as CSV or text, in UTF-8")
	}
	lines := strings.Split(dressing.ReplaceAllString(text, ""), "\n")
	if isPing(lines) {
		return readPing(lines)
	}
	return readCSV(lines)
}

// decodeText leaves an old code page's bytes as they are, since only ASCII means anything in a trace.
func decodeText(data []byte) string {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(data) >= 2 && order.Uint16(data) == '\ufeff' {
			units := make([]uint16, len(data)/2)
			for i := range units {
				units[i] = order.Uint16(data[2*i:])
			}
			return string(utf16.Decode(units))
		}
	}
	return string(bytes.TrimSuffix(data, []byte("\x1a"))) // Windows's copy command ends what it joins with that.
}

func atLine(index int, err error) error { return fmt.Errorf("line %d: %w", index+1, err) }

func milliseconds(ms float64) time.Duration { return time.Duration(math.Round(ms * 1e6)) }

package tape

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/internal/fuzz"
)

const (
	seats = iota
	kills
	balls
)

func sampleHeader() *Header {
	return &Header{
		Game: "toy", Room: "Den", Began: 1e9, Seed: math.MaxUint64, FirstTick: 1 << 40, TickRate: 2, SendRate: 1,
		Settings: []Setting{{"floor", "ice"}}, Phases: []string{"fight"},
		Tables: []Table{
			seats: {Sort: Seat, HasText: true},
			kills: {Sort: Event, Name: "killed", Columns: []Column{{Name: "Victim", Role: Player, Step: 1}}},
			balls: {Sort: Kind, Name: "ball", Policy: "owned", Columns: []Column{
				{Name: "X", Role: Float, Step: 0.5, Rate: 1}, {Name: "Turn", Role: Angle, Step: math.Pi / 128, Bits: 8},
			}},
		},
	}
}

// encode returns a file, and where each of its blocks starts and its end does.
func encode(t rapid.TB, h *Header, blocks ...*Block) (data []byte, starts []int) {
	t.Helper()
	var e Encoder
	data, err := e.Begin(h)
	for _, b := range blocks {
		more, blockErr := e.Block(b)
		starts, data, err = append(starts, len(data)), append(data, more...), errors.Join(err, blockErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return append(data, e.End()...), append(starts, len(data))
}

// sample has three blocks of a second each.
func sample(t *testing.T) (data []byte, starts []int) {
	t.Helper()
	var blocks []*Block
	for first := int64(0); first < 6; first += 2 {
		b := &Block{First: first}
		b.Add(Notes, seats, first+1).Text = "Ada"
		for ; b.Moments < 2; b.Moments++ {
			b.Add(States, balls, 1, 1000*first, -b.Moments)
			b.Add(Events, kills, 0, 1)
		}
		blocks = append(blocks, b)
	}
	return encode(t, sampleHeader(), blocks...)
}

func open(data []byte) (*File, error) { return Open(bytes.NewReader(data), int64(len(data))) }

// outcome returns how many moments of a file can be played, and what is wrong with it.
func outcome(data []byte) (int64, error) {
	f, err := open(data)
	if err != nil {
		return 0, err
	}
	return f.Moments, f.Flaw
}

// momentsBefore returns how many moments the sample's blocks have that end by a byte.
func momentsBefore(starts []int, at int) int64 {
	whole, _ := slices.BinarySearch(starts[1:], at+1)
	return 2 * int64(whole)
}

func TestAnyRecordsComeBackAsTheyWent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := &Block{}
		for range rapid.IntRange(0, 200).Draw(t, "records") {
			b.Moments += rapid.Int64Range(0, 1).Draw(t, "wait")
			if key := rapid.OneOf(rapid.Int64Range(0, 3), rapid.Int64()).Draw(t, "key"); rapid.Bool().Draw(t, "text") {
				b.Add(Causes, seats, key).Text = string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
			} else {
				b.Add(Causes, balls, key, rapid.Int64().Draw(t, "x"), rapid.Int64Range(-128, 127).Draw(t, "turn"))
			}
		}
		b.Moments++
		data, _ := encode(t, sampleHeader(), b)
		f, err := open(data)
		if err != nil || f.Flaw != nil || !reflect.DeepEqual(&f.Header, sampleHeader()) {
			t.Fatalf("got %+v, %v", f, err)
		}
		got, err := f.Block(0, Causes)
		if err != nil || !slices.EqualFunc(got.Parts[Causes], b.Parts[Causes], func(a, b Record) bool {
			return a.Moment == b.Moment && a.Table == b.Table && a.Key == b.Key && a.Text == b.Text && slices.Equal(a.Row, b.Row)
		}) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestAFileCutAtAnyBytePlaysUpToTheCut(t *testing.T) {
	data, starts := sample(t)
	for at := 1; at < len(data); at++ {
		if got, err := outcome(data[:at]); got != momentsBefore(starts, at) || !errors.Is(err, ErrCut) {
			t.Fatalf("cut at %d of %v, it has %d moments: %v", at, starts, got, err)
		}
	}
	// A power cut can leave the rest as zeros.
	for _, at := range []int{starts[1], starts[1] + 5, starts[1] + headSize + 3} {
		if got, err := outcome(append(data[:at:at], make([]byte, 4096)...)); got != 2 || !errors.Is(err, ErrCut) {
			t.Errorf("with zeros from %d, it has %d moments: %v", at, got, err)
		}
	}
}

func TestAnyChangedBitIsNamedAndWhatIsBeforeItPlays(t *testing.T) {
	data, starts := sample(t)
	for bit := 8 * len(signature); bit < 8*len(data); bit++ {
		changed := bytes.Clone(data)
		changed[bit/8] ^= 1 << (bit % 8)
		if got, err := outcome(changed); got != momentsBefore(starts, bit/8) || !errors.Is(err, ErrDamaged) {
			t.Fatalf("changed at byte %d of %v, it has %d moments: %v", bit/8, starts, got, err)
		}
	}
}

// forged returns a file whose checksums hold, and whose one block has notes that write has coded.
func forged(t *testing.T, write func(s *section)) []byte {
	t.Helper()
	data, starts := sample(t)
	s := section{coder: newEncoder()}
	write(&s)
	var p plain
	(&packedBlock{moments: 1, parts: [parts][]byte{s.finish()}}).code(&p)
	return append(data[:starts[0]], chunk(blockChunk, p.data)...)
}

// numbers codes each with a model of its own, as the first of a section's are.
func numbers(all ...int64) func(*section) {
	return func(s *section) {
		for _, n := range all {
			s.number(&model{}, n)
		}
	}
}

func TestAWrongFileGetsItsCauseInLittleMemory(t *testing.T) {
	data, starts := sample(t)
	start := func(more ...[]byte) []byte { return slices.Concat(append([][]byte{preamble(Version)}, more...)...) }
	hugeChunk := sealed([]byte{headerChunk, 0, 0, 0, 0xff, 0, 0, 0, 0})
	manyTables := plain{data: []byte{0, 0, 0, 0, 0, 1, 1, 0, 0}}
	manyTables.word(new(uint64(maxColumns + 1)))
	for want, file := range map[string][]byte{
		"not a Sametick replay: the file is empty":     nil,
		"not a Sametick replay: it does not start as":  []byte("\x89PNG\r\n\x1a\n"),
		"changed as if it were text":                   bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")),
		"its format is version 2, and this one reads":  append(preamble(2), "anything at all"...),
		"cut short before its first tick":              data[:starts[0]],
		"holds nothing":                                slices.Concat(data[:starts[0]], data[starts[3]:]),
		"missing or out of place, so it stops at 0:01": slices.Concat(data[:starts[1]], data[starts[2]:]),
		"something follows its end":                    slices.Concat(data, data),
		"larger than the limit of 16 MiB":              start(hugeChunk),
		"description of the game makes no sense":       start(chunk(headerChunk, manyTables.data)),
		"its records make no sense":                    forged(t, numbers(1, 99)),
		"it unpacks to more than the limit of 64 MiB":  forged(t, numbers(1<<60)),
		"unpacks to more than the limit":               forged(t, numbers(1, seats, 0, 0, 1<<40)),
	} {
		fuzz.Within(t, 1<<20, func() {
			if _, err := outcome(file); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
	if err := Sniff(bytes.NewReader(data), MaxFile+1); err == nil || !strings.Contains(err.Error(), "limit of 1024 MiB") {
		t.Errorf("a file that is too large gave %v", err)
	}
}

// Whatever is written must open, so the encoder keeps to the reader's limits.
func TestTheEncoderRefusesWhatCouldNotBeOpened(t *testing.T) {
	large := &Block{}
	large.Add(Notes, seats, 1).Text = strings.Repeat("a", maxSection)
	large.Moments++
	small := &Block{Moments: 1}
	for want, c := range map[string]struct {
		Encoder
		*Block
	}{
		"too large to record: it unpacks to more": {Encoder{}, large},
		"file has reached the limit of 1024 MiB":  {Encoder{size: MaxFile - 30}, small},
		"seats, journals and kills take more":     {Encoder{kept: maxKept}, small},
	} {
		c.header = sampleHeader()
		if _, err := c.Encoder.Block(c.Block); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	wide, wordy := sampleHeader(), sampleHeader()
	wide.Phases, wordy.Room = make([]string, maxColumns), strings.Repeat("a", maxHeader)
	for _, h := range []*Header{wide, wordy} {
		if _, err := new(Encoder).Begin(h); err == nil || !strings.Contains(err.Error(), "too large to describe") {
			t.Errorf("got %v", err)
		}
	}
}

func TestWhatIsKeptOfAWholeFileIsBounded(t *testing.T) {
	data, starts := sample(t)
	f, _ := open(data[:starts[1]])
	f.source, f.kept = source{bytes.NewReader(data), int64(len(data))}, maxKept-recordCost
	if _, _, err := f.scan(int64(starts[1])); !errors.Is(err, errTooMuchKept) {
		t.Errorf("got %v", err)
	}
}

func TestAFilesTextsCannotSteerATerminal(t *testing.T) {
	const evil, tame = "a\x1b[2J\u202e\n\xff", "a\ufffd[2J\ufffd\ufffd\ufffd"
	h, b := sampleHeader(), &Block{}
	h.Game, h.Room, h.Tables[kills].Name = evil, evil, evil
	b.Add(Notes, seats, 1).Text = evil
	b.Moments++
	data, _ := encode(t, h, b)
	if f, err := open(data); err != nil || f.Game != tame || f.Room != tame || f.Tables[kills].Name != tame || f.Cast()[0].Name != tame {
		t.Errorf("got %+v, %v", f, err)
	}
}

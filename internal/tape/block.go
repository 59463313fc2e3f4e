package tape

import (
	"fmt"
)

// A Part is one of a block's sections. Each can be read without the others.
type Part int

// The parts of a block.
const (
	Notes  Part = iota // seats and journals, which hold until they change
	Events             // of the game
	States             // all of them in the block's first moment, and then those that change
	Causes             // what reached the world from outside
	parts
)

const (
	// maxMoments bounds the ticks of a block.
	maxMoments = 1024
	// maxKept bounds the memory for what is kept of a whole file: seats, journals, kills, and where each block is.
	maxKept = 64 << 20
)

var errTooMuchKept = fmt.Errorf("its seats, journals and kills take more than the limit of %d MiB", maxKept>>20)

// A Block holds the records of some moments, which can be shown without those before.
type Block struct {
	First, Moments int64
	Parts          [parts][]Record
	// Cost is about how many bytes of memory its records take.
	Cost int

	numbers []int64
}

// Add appends a record of the moment that is under way, with a copy of a row.
func (b *Block) Add(part Part, table int, key int64, row ...int64) *Record {
	at := len(b.numbers)
	b.numbers = append(b.numbers, row...)
	b.Parts[part] = append(b.Parts[part], Record{Moment: b.First + b.Moments, Table: table, Key: key, Row: b.numbers[at:]})
	added := &b.Parts[part][len(b.Parts[part])-1]
	b.Cost += added.Cost()
	return added
}

// Reset empties the block for use from another moment on.
func (b *Block) Reset(first int64) {
	for i, records := range b.Parts {
		clear(records)
		b.Parts[i] = records[:0]
	}
	b.First, b.Moments, b.Cost, b.numbers = first, 0, 0, b.numbers[:0]
}

// A packedBlock is a block as its chunk has it.
type packedBlock struct {
	first, moments int64
	parts          [parts][]byte
}

func (b *packedBlock) code(p *plain) {
	p.number(&b.first, 0, maxTick)
	p.number(&b.moments, 1, maxMoments)
	for i := range b.parts {
		p.bytes(&b.parts[i])
	}
}

// An Encoder turns a header and blocks into the bytes of a file. It refuses whatever [Open] would.
type Encoder struct {
	header *Header
	size   int64
	kept   int
}

// Begin returns the start of a file.
func (e *Encoder) Begin(h *Header) ([]byte, error) {
	var p plain
	if h.code(&p); p.failed || len(p.data) > maxHeader {
		return nil, fmt.Errorf("the game is too large to describe: the limits are %d fields and %d MiB", maxColumns, maxHeader>>20)
	}
	start := append(preamble(Version), chunk(headerChunk, p.data)...)
	e.header, e.size = h, int64(len(start))
	return start, nil
}

// Block returns the bytes of the next block, less any records of a moment that it has not finished.
func (e *Encoder) Block(b *Block) ([]byte, error) {
	packed, end := packedBlock{first: b.First, moments: b.Moments}, b.First+b.Moments
	e.kept += recordCost
	for i, records := range b.Parts {
		for len(records) > 0 && records[len(records)-1].Moment >= end {
			records = records[:len(records)-1]
		}
		s := section{coder: newEncoder(), tables: e.header.Tables}
		if _, err := s.code(records, b.First, end); err != nil {
			return nil, fmt.Errorf("the room is too large to record: %w", err)
		}
		packed.parts[i] = s.finish()
		e.kept += e.header.keptOf(Part(i), records)
	}
	var p plain
	packed.code(&p)
	switch e.size += int64(headSize + len(p.data)); {
	case p.failed || len(p.data) > maxChunk:
		return nil, fmt.Errorf("the room is too large to record: a part of it takes more than the limit of %d MiB", maxChunk>>20)
	case e.kept > maxKept:
		return nil, errTooMuchKept
	case e.size+headSize > MaxFile:
		return nil, fmt.Errorf("the file has reached the limit of %d MiB", MaxFile>>20)
	}
	return chunk(blockChunk, p.data), nil
}

// End returns the bytes that show a file to be whole.
func (*Encoder) End() []byte { return chunk(endChunk, nil) }

// keptOf returns how much of maxKept some records take.
func (h *Header) keptOf(part Part, records []Record) (cost int) {
	for i := range records {
		if r := &records[i]; part == Notes {
			cost += r.Cost()
		} else if part == Events && h.Tables[r.Table].isKill() {
			cost += recordCost
		}
	}
	return cost
}

func (t *Table) isKill() bool { return t.Sort == Event && t.Name == "killed" }

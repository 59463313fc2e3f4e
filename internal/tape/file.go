package tape

import (
	"errors"
	"fmt"
	"io"
	"sort"
)

// maxHeader bounds a game's description of itself.
const maxHeader = 1 << 20

var errMisplaced = errors.New("a part of it is missing or out of place")

// A File is an open replay. It holds what is needed of the whole, and reads the rest when asked.
type File struct {
	Header
	Version int
	// Moments is how many ticks can be played.
	Moments int64
	// Flaw is nil if the file is whole. Otherwise it wraps ErrCut or ErrDamaged, and the moments are those before that.
	Flaw   error
	Notes  []Record
	Kills  []Kill
	Counts []int // of events, by table

	source source
	blocks []place
	kept   int
}

// A Kill is an event named killed. Its players are 0 if it has no such fields.
type Kill struct{ Moment, Victim, Killer int64 }

type place struct{ at, first, end int64 }

// Sniff returns what Open would say of a file that cannot be a replay, going by its size and its start alone.
func Sniff(start io.ReaderAt, size int64) error { return source{start, size}.checkPreamble() }

// Open checks every byte of a file. It fails if there is no moment to play.
func Open(r io.ReaderAt, size int64) (*File, error) {
	f := &File{source: source{r, size}, Version: Version}
	if err := f.source.checkPreamble(); err != nil {
		return nil, err
	}
	at, err := f.readHeader()
	for whole := false; err == nil && !whole; {
		at, whole, err = f.scan(at)
	}
	switch cut := errors.Is(err, ErrCut); {
	case f.Moments == 0 && cut:
		return nil, fmt.Errorf("%w before its first tick", ErrCut)
	case f.Moments == 0 && err == nil:
		return nil, errors.New("the replay holds nothing: its room closed before the first tick")
	case f.Moments == 0 || err != nil && !cut && !errors.Is(err, ErrDamaged):
		return nil, err
	case cut:
		f.Flaw = fmt.Errorf("%w, as by a crash or a full disk, so it stops at %s", ErrCut, f.Clock(f.Moments))
	case err != nil:
		f.Flaw = fmt.Errorf("%w, so it stops at %s", err, f.Clock(f.Moments))
	}
	return f, nil
}

// Clock returns how far into the file a moment is, in minutes and seconds.
func (h *Header) Clock(moment int64) string {
	seconds := moment / h.TickRate
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (f *File) readHeader() (next int64, err error) {
	at := int64(preambleSize)
	sort, content, err := f.source.chunkAt(at)
	if err != nil {
		return 0, err
	}
	p := plain{data: content, reading: true, failed: sort != headerChunk || len(content) > maxHeader}
	if !p.failed {
		f.code(&p)
	}
	if p.failed {
		return 0, damage(at, errors.New("its description of the game makes no sense"))
	}
	f.Counts = make([]int, len(f.Tables))
	return at + headSize + int64(len(content)), nil
}

// scan takes in the chunk at a byte, and returns where the next is.
func (f *File) scan(at int64) (next int64, whole bool, err error) {
	sort, content, err := f.source.chunkAt(at)
	switch next = at + headSize + int64(len(content)); {
	case err != nil:
		return 0, false, err
	case sort == endChunk && next < f.source.size:
		return 0, false, damage(next, errors.New("something follows its end"))
	case sort == endChunk:
		return next, true, nil
	case sort != blockChunk:
		return 0, false, damage(at, errMisplaced)
	}
	b, err := f.unpack(content, f.Moments, Notes, Events)
	if err != nil {
		return 0, false, damage(at, err)
	}
	if f.kept += recordCost + f.keptOf(Notes, b.Parts[Notes]) + f.keptOf(Events, b.Parts[Events]); f.kept > maxKept {
		return 0, false, damage(at, errTooMuchKept)
	}
	f.Notes = append(f.Notes, b.Parts[Notes]...)
	for _, r := range b.Parts[Events] {
		f.Counts[r.Table]++
		if t := &f.Tables[r.Table]; t.isKill() {
			f.Kills = append(f.Kills, Kill{r.Moment, t.Get(r.Row, "Victim"), t.Get(r.Row, "Killer")})
		}
	}
	f.Moments += b.Moments
	f.blocks = append(f.blocks, place{at, b.First, f.Moments})
	return next, false, nil
}

func (f *File) unpack(content []byte, first int64, wanted ...Part) (b *Block, err error) {
	var packed packedBlock
	p := plain{data: content, reading: true}
	if packed.code(&p); p.failed || packed.first != first {
		return nil, errMisplaced
	}
	b = &Block{First: first, Moments: packed.moments}
	for _, part := range wanted {
		s := section{coder: newDecoder(packed.parts[part]), tables: f.Tables}
		if b.Parts[part], err = s.code(nil, first, first+b.Moments); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Block reads some parts of the block that holds a moment, which must be one of the file's.
func (f *File) Block(moment int64, wanted ...Part) (*Block, error) {
	place := f.blocks[sort.Search(len(f.blocks), func(i int) bool { return f.blocks[i].end > moment })]
	_, content, err := f.source.chunkAt(place.at)
	if err != nil {
		return nil, err
	}
	b, err := f.unpack(content, place.first, wanted...)
	if err == nil && b.First+b.Moments != place.end { // The file has changed since it was opened.
		err = errMisplaced
	}
	if err != nil {
		return nil, damage(place.at, err)
	}
	return b, nil
}

// An Occupant is a player as a seat record has them.
type Occupant struct {
	Player               int64
	Name                 string
	Bot, Connected, Left bool
}

// OccupantOf returns who a note is of, if it is of a seat.
func (h *Header) OccupantOf(r *Record) (_ Occupant, ok bool) {
	t := &h.Tables[r.Table]
	if t.Sort != Seat {
		return Occupant{}, false
	}
	is := func(column string) bool { return t.Get(r.Row, column) != 0 }
	return Occupant{r.Key, Clean(r.Text[:min(len(r.Text), maxName)]), is("@bot"), is("@connected"), is("@left")}, true
}

// maxName is more bytes than any player's name has.
const maxName = 256

// Cast returns all who ever had a seat, each as they first took it.
func (f *File) Cast() (cast []Occupant) {
	known := map[int64]bool{}
	for i := range f.Notes {
		if o, ok := f.OccupantOf(&f.Notes[i]); ok && !o.Left && !known[o.Player] {
			cast, known[o.Player] = append(cast, o), true
		}
	}
	return cast
}

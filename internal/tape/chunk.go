package tape

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

const (
	// Version is that of the files that are written, and the highest that can be read.
	Version = 1
	// MaxFile bounds a file, which a browser holds whole.
	MaxFile = 1 << 30
	// maxChunk bounds the part of a file that is read at once.
	maxChunk = 16 << 20

	// The first byte is not ASCII, and the line ends show if something has taken the file for text.
	signature = "\x89Sametick replay\r\n\x1a\n"
	// The signature is followed by the version and a checksum, in every version.
	preambleSize = len(signature) + 8
	// A chunk starts with its sort, its length, its content's checksum, and a checksum of those.
	headSize = 13

	headerChunk, blockChunk, endChunk = 'H', 'B', 'E'
)

// What can be wrong with a file. Each is wrapped in the particulars.
var (
	ErrForeign = errors.New("this is not a Sametick replay")
	ErrNewer   = errors.New("the replay was made by a newer Sametick")
	ErrDamaged = errors.New("the replay is damaged")
	ErrCut     = errors.New("the replay is cut short")
)

var order = binary.LittleEndian

func sealed(b []byte) []byte { return order.AppendUint32(b, crc32.ChecksumIEEE(b)) }

func intact(b []byte) bool { return crc32.ChecksumIEEE(b[:len(b)-4]) == order.Uint32(b[len(b)-4:]) }

func preamble(version uint32) []byte { return sealed(order.AppendUint32([]byte(signature), version)) }

func chunk(sort byte, content []byte) []byte {
	head := order.AppendUint32([]byte{sort}, uint32(len(content)))
	return append(sealed(order.AppendUint32(head, crc32.ChecksumIEEE(content))), content...)
}

// A source is the bytes of a file.
type source struct {
	io.ReaderAt
	size int64
}

func (s source) read(at, n int64) ([]byte, error) {
	if at+n > s.size {
		return nil, ErrCut
	}
	b := make([]byte, n)
	if got, err := s.ReadAt(b, at); got < len(b) {
		return nil, fmt.Errorf("the replay cannot be read: %w", err)
	}
	return b, nil
}

func (s source) checkPreamble() error {
	b, err := s.read(0, min(s.size, int64(preambleSize)))
	known := min(len(b), len(signature))
	switch {
	case err != nil:
		return err
	case s.size == 0:
		return fmt.Errorf("%w: the file is empty", ErrForeign)
	case string(b[:known]) != signature[:known] && bytes.Contains(b, []byte("Sametick replay")):
		return fmt.Errorf("%w: it has been changed as if it were text, so copy it again as a binary file", ErrDamaged)
	case string(b[:known]) != signature[:known]:
		return fmt.Errorf("%w: it does not start as one does", ErrForeign)
	case len(b) < preambleSize:
		return fmt.Errorf("%w before its first tick", ErrCut)
	case !intact(b) || order.Uint32(b[known:]) == 0:
		return damage(int64(known), errChecksum)
	case order.Uint32(b[known:]) > Version:
		return fmt.Errorf("%w: its format is version %d, and this one reads up to %d, so update it", ErrNewer, order.Uint32(b[known:]), Version)
	case s.size > MaxFile:
		return fmt.Errorf("the replay is larger than the limit of %d MiB", MaxFile>>20)
	}
	return nil
}

var errChecksum = errors.New("a checksum does not match")

func damage(at int64, how error) error { return fmt.Errorf("%w from byte %d: %w", ErrDamaged, at, how) }

// chunkAt returns the chunk that starts at a byte.
func (s source) chunkAt(at int64) (sort byte, content []byte, err error) {
	head, err := s.read(at, headSize)
	if err != nil {
		return 0, nil, err
	}
	if !intact(head) {
		return 0, nil, s.mismatch(at, at+headSize)
	}
	n := int64(order.Uint32(head[1:]))
	if n > maxChunk {
		return 0, nil, damage(at, fmt.Errorf("a part of it is larger than the limit of %d MiB", maxChunk>>20))
	}
	if content, err = s.read(at+headSize, n); err == nil && crc32.ChecksumIEEE(content) != order.Uint32(head[5:]) {
		err = s.mismatch(at, at+headSize+n)
	}
	return head[0], content, err
}

// mismatch explains a checksum that fails. After a power cut, a file may end in zeros where it was never written.
func (s source) mismatch(from, to int64) error {
	if to < s.size && s.size-to <= maxChunk {
		if tail, _ := s.read(to-1, s.size-to+1); len(tail) > 0 && bytes.Count(tail, []byte{0}) == len(tail) {
			return ErrCut
		}
	}
	return damage(from, errChecksum)
}

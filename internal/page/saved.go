package page

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sametick/sametick/internal/self"
)

// savedMagic begins a saved page. The SHA-256 of the program that saved it follows, then that of the rest, which is a gob.
const savedMagic = "sametick page\n"

var (
	errNotSaved   = errors.New("that is not a saved page")
	errOtherBuild = errors.New("another build of the program saved that page")
	errDamaged    = errors.New("that page is cut short or damaged")
)

// ownSum ties a saved page to its build. One that predicts by other rules would only seem to have a bad connection.
func ownSum() ([]byte, error) {
	sum, err := self.Sum()
	if err != nil {
		return nil, fmt.Errorf("the program cannot read itself to see which build it is (%v)", err) //nolint:errorlint // It is not about the page's file.
	}
	return sum, nil
}

// checkSave refuses a path whose file [Whole.Save] may not replace, which is any but an earlier page.
func checkSave(path string) error {
	if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path))
		return err
	} else if err != nil {
		return err
	} else if info.Mode().IsRegular() {
		old, err := os.Open(path)
		if err != nil {
			return err
		}
		defer old.Close()
		if start, _ := bufio.NewReader(old).Peek(len(savedMagic)); len(start) == 0 || string(start) == savedMagic {
			return nil
		}
	}
	return errors.New("that exists and is not a saved page, so it is left alone")
}

// Save writes a file for [Load], which appears whole or not at all. It returns the size.
func (w Whole) Save(path string) (int, error) {
	build, err := ownSum()
	if err = errors.Join(err, checkSave(path)); err != nil {
		return 0, err
	}
	content := w.encode(build)
	draft, err := os.CreateTemp(filepath.Dir(path), ".page")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.Remove(draft.Name()) }() // It is gone if all went well.
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return 0, err
	}
	return len(content), os.Rename(draft.Name(), path)
}

func (w Whole) encode(build []byte) []byte {
	body := w.Pack()
	sum := sha256.Sum256(body)
	return bytes.Join([][]byte{[]byte(savedMagic), build, sum[:], body}, nil)
}

// Load reads what this very program saved. It needs neither Go nor Node.
func Load(path string) (Whole, error) {
	build, err := ownSum()
	if err != nil {
		return Whole{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Whole{}, err
	}
	defer file.Close()
	return decodeWhole(file, build)
}

func decodeWhole(r io.Reader, build []byte) (w Whole, err error) {
	head := make([]byte, len(savedMagic)+2*sha256.Size)
	_, err = io.ReadFull(r, head)
	sums, isPage := bytes.CutPrefix(head, []byte(savedMagic))
	switch {
	case !isPage:
		return w, errNotSaved
	case err != nil:
		return w, errDamaged
	case !bytes.Equal(sums[:sha256.Size], build):
		return w, errOtherBuild
	}
	body, err := io.ReadAll(r)
	if err != nil {
		return w, err
	}
	if sha256.Sum256(body) != [sha256.Size]byte(sums[sha256.Size:]) {
		return w, errDamaged
	}
	return UnpackWhole(bytes.NewReader(body))
}

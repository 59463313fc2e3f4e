package page

import (
	"bytes"
	"encoding/gob"
	"io"
	"net/http"
)

// Whole is a page with its lab, which is nil if it has none.
type Whole struct{ Page, Lab http.Handler }

type packedWhole struct{ Page, Lab map[string]packedFile }

// Pack returns the bytes from which [UnpackWhole] makes the same again.
func (w Whole) Pack() []byte {
	var packed bytes.Buffer
	_ = gob.NewEncoder(&packed).Encode(packedWhole{packFiles(w.Page), packFiles(w.Lab)}) // A buffer takes all that it is given.
	return packed.Bytes()
}

// UnpackWhole reads what [Whole.Pack] returned.
func UnpackWhole(r io.Reader) (w Whole, err error) {
	var sites packedWhole
	if gob.NewDecoder(r).Decode(&sites) != nil {
		return w, errDamaged
	}
	if w.Page = unpackFiles(sites.Page); len(sites.Lab) > 0 {
		w.Lab = unpackFiles(sites.Lab)
	}
	return w, nil
}

package page

import (
	"encoding/gob"
	"errors"
	"io"
	"net/http"
)

// A Parcel is the outcome of [Build] or [BuildLab], in a form that can pass between processes.
type Parcel struct {
	Files   map[string]packedFile
	Failure string
}

type packedFile struct {
	Content              gzipped
	ContentType, Caching string
	Brotli               []byte
}

// Pack writes what [Build] or [BuildLab] returned, for [Unpack].
func Pack(w io.Writer, built http.Handler, failure error) error {
	s, _ := built.(site)
	p := Parcel{Files: map[string]packedFile{}}
	if failure != nil {
		p.Failure = failure.Error()
	}
	for name, f := range s {
		p.Files[name] = packedFile{f.content, f.contentType, f.caching, f.brotli}
	}
	return gob.NewEncoder(w).Encode(p)
}

// Unpack reads what [Pack] wrote.
func Unpack(r io.Reader) (p Parcel, err error) {
	err = gob.NewDecoder(r).Decode(&p)
	return p, err
}

// Open returns what was packed.
func (p Parcel) Open() (http.Handler, error) {
	if p.Failure != "" {
		return nil, errors.New(p.Failure)
	}
	s := site{}
	for name, f := range p.Files {
		s[name] = file{f.Content, f.ContentType, f.Caching, f.Brotli}
	}
	return s, nil
}

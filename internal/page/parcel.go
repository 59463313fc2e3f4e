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
	p := Parcel{Files: packFiles(built)}
	if failure != nil {
		p.Failure = failure.Error()
	}
	return gob.NewEncoder(w).Encode(p)
}

func packFiles(built http.Handler) map[string]packedFile {
	s, _ := built.(site)
	files := map[string]packedFile{}
	for name, f := range s {
		files[name] = packedFile{f.content, f.contentType, f.caching, f.brotli}
	}
	return files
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
	return unpackFiles(p.Files), nil
}

func unpackFiles(files map[string]packedFile) site {
	s := site{}
	for name, f := range files {
		s[name] = file{f.Content, f.ContentType, f.Caching, f.Brotli}
	}
	return s
}

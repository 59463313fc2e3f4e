package page

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"net/http"

	"github.com/sametick/sametick"
)

// A Parcel is the outcome of [Build], in a form that can pass between processes.
type Parcel struct {
	Files   map[string]packedFile
	Failure string
}

type packedFile struct {
	Content              gzipped
	ContentType, Caching string
	Brotli               []byte
}

// Pack is [Build], but writes the page, or why there is none, for [Unpack].
func Pack(ctx context.Context, w io.Writer, games []*sametick.Game, progress func(step string)) error {
	built, err := Build(ctx, games, progress)
	files, _ := built.(site)
	return pack(w, files, err)
}

func pack(w io.Writer, s site, failure error) error {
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

// Open returns what [Build] did.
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

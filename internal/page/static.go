package page

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/catalog"
)

// A browser loads no module from file://, so only an inline script can say what is wrong.
const (
	fileCheck  = `document.getElementById("from-file").hidden = location.protocol !== "file:"`
	staticFoot = "<script>" + fileCheck + "</script>"
)

// staticHead gives the policy that a file host has no header for.
func staticHead() string {
	sum := sha256.Sum256([]byte(fileCheck))
	return fmt.Sprintf(`<meta http-equiv="Content-Security-Policy" content="%s 'sha256-%s'" />`,
		securityPolicy, base64.StdEncoding.EncodeToString(sum[:]))
}

// Static describes a site that any file host can serve.
type Static struct {
	Dir string
	ICE []api.ICEServer
	Lab bool // the site is to hold the lab
}

// Written is the size of a static site.
type Written struct{ Files, Bytes int }

// static is what such a site's page would otherwise ask a lobby for.
type static struct {
	Games []api.Game      `json:"games"`
	ICE   []api.ICEServer `json:"ice"`

	lab bool
}

// Export is like [Build], but writes the page into a folder. It replaces what an
// earlier Export wrote there, and fails sooner than change any other file.
func Export(ctx context.Context, games []*sametick.Game, to Static, progress func(step string)) (Written, error) {
	b, err := newBuilder(ctx, progress)
	if err != nil {
		return Written{}, err
	}
	return b.export(ctx, games, to)
}

func (b *builder) export(ctx context.Context, games []*sametick.Game, to Static) (Written, error) {
	// The likeliest refusal should not wait for a long build.
	if _, err := survey(to.Dir, map[string][]byte{indexFile: nil}); err != nil {
		return Written{}, err
	}
	b.static = &static{ICE: append([]api.ICEServer{}, to.ICE...), lab: to.Lab}
	built, err := b.build(ctx, games)
	if err != nil {
		return Written{}, err
	}
	if len(b.static.Games) == 0 {
		return Written{}, fmt.Errorf("no game has a view, so the site would be empty: add %s/%s beside a game's Go source", viewFolder, viewEntry)
	}
	files, written := map[string][]byte{}, Written{Files: len(built)}
	for name, f := range built {
		if files[name], err = f.content.plain(); err != nil {
			return Written{}, err
		}
		written.Bytes += len(files[name])
	}
	return written, replaceSite(to.Dir, files)
}

// offer lists a game in the lobby of a static site, if that is what is being built.
func (s *static) offer(game *sametick.Game) {
	if s != nil {
		s.Games = append(s.Games, catalog.Describe(game))
	}
}

//go:build !js

// Package page is the lobby's page and the games' views, for a program that has an HTTP server of
// its own and so does not leave serving to cli.Main. docs/embedding.md shows how the parts fit.
//
// Such a program has two main packages. The browser's is only the call to cli.Main, with the same games.
package page

import (
	"context"
	"fmt"
	"net/http"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/catalog"
	site "github.com/sametick/sametick/internal/page"
)

// A Page is an [http.Handler] for lobby.Config.Page. It names its files by relative
// addresses, so it works under any path that ends in a slash. It has no lab.
type Page struct{ files http.Handler }

// Build compiles the browser's main package to WebAssembly, and bundles the games' views. Main is that package's import path, or
// its folder as seen from the running program's own main package. It needs Go and the source, and npm if a view imports a library.
func Build(ctx context.Context, main string, games ...*sametick.Game) (*Page, error) {
	if err := catalog.Check(games); err != nil {
		return nil, err
	}
	built, err := site.BuildFrom(ctx, main, games, func(string) {})
	if err != nil {
		return nil, err
	}
	return &Page{site.WithoutLab(built)}, nil
}

// Save writes the page into a file, for [Load]. It replaces no file but an earlier page.
func (p *Page) Save(file string) error {
	if _, err := (site.Whole{Page: p.files}).Save(file); err != nil {
		return fmt.Errorf("save the page as %s: %w", file, err)
	}
	return nil
}

// Load reads a page that this very executable saved, and refuses any other's. It needs no Go, Node or source.
func Load(file string) (*Page, error) {
	saved, err := site.Load(file)
	if err != nil {
		return nil, fmt.Errorf("load the page from %s: %w", file, err)
	}
	return &Page{site.WithoutLab(saved.Page)}, nil
}

func (p *Page) ServeHTTP(w http.ResponseWriter, r *http.Request) { p.files.ServeHTTP(w, r) }

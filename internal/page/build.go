// Package page builds and serves what a browser runs: the program itself as
// WebAssembly, the lobby, and the view of each game. It can also write all that
// into a folder, as a site that needs no server of its own.
package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"text/template"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/source"
)

// Build makes the page from the running program's source, and returns its
// handler, to be mounted at "/". It calls progress before each step that takes
// time. Only the games that have a view are offered.
func Build(ctx context.Context, games []*sametick.Game, progress func(step string)) (http.Handler, error) {
	b, err := newBuilder(ctx, progress)
	if err != nil {
		return nil, err
	}
	return b.build(ctx, games)
}

// BuildDraft is [Build] for a page that is about to be built again. It has no lab, and the
// version that it returns is the same for pages with the same files.
func BuildDraft(ctx context.Context, games []*sametick.Game) (page http.Handler, version string, err error) {
	b, err := newBuilder(ctx, func(string) {})
	if err != nil {
		return nil, "", err
	}
	b.draft = true
	built, err := b.build(ctx, games)
	// The first page names the script that names all the rest, each by a hash of its content.
	return WithoutLab(built), digest(built[indexFile].content), err
}

// BuildFrom is [Build] for a server whose own main is not the browser's. Main is that package's import path, or its folder.
func BuildFrom(ctx context.Context, main string, games []*sametick.Game, progress func(step string)) (http.Handler, error) {
	own, err := source.Own(ctx)
	if errors.Is(err, source.ErrNotFound) {
		own, err = ".", nil // A test has no main of its own, and runs in its package's folder.
	}
	if err != nil {
		return nil, err
	}
	program, err := own.BrowserMain(ctx, main)
	if err != nil {
		return nil, err
	}
	store, err := userCache()
	if err != nil {
		return nil, err
	}
	return (&builder{program: program, cache: store, progress: progress}).build(ctx, games)
}

func newBuilder(ctx context.Context, progress func(step string)) (*builder, error) {
	program, err := source.Own(ctx)
	if err != nil {
		return nil, err
	}
	store, err := userCache()
	return &builder{program: program, cache: store, progress: progress}, err
}

// A manifest tells the page the names of its assets. web/manifest.ts is its other half.
type manifest struct {
	Wasm      string               `json:"wasm"`
	Datagrams string               `json:"datagrams"` // the script of the WebTransport worker
	Room      string               `json:"room"`      // the script of a hosted room's worker
	Views     map[string]viewFiles `json:"views"`
	Static    *static              `json:"static,omitempty"`
}

type viewFiles struct {
	entry
	Definition string `json:"definition"`
}

type builder struct {
	program  source.Program
	cache    cache
	progress func(step string)
	static   *static // nil for a page that a lobby serves
	draft    bool    // the time to build matters more than the size

	engine string // the folder of this module, which holds web/ and package-lock.json
	site   site
}

// begin starts an empty site, and returns Go's loader, which must be that of the toolchain that compiles the wasm.
func (b *builder) begin(ctx context.Context) (loader []string, err error) {
	b.site = site{}
	if b.engine, err = b.program.PackageDir(ctx, source.EnginePath); err != nil {
		return nil, err
	}
	goRoot, err := b.program.Go(ctx, source.Browser, "env", "GOROOT")
	return []string{filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")}, err
}

func (b *builder) build(ctx context.Context, games []*sametick.Game) (site, error) {
	loader, err := b.begin(ctx)
	if err != nil {
		return nil, err
	}
	views, err := b.views(ctx, games)
	if err != nil {
		return nil, err
	}
	wasm, err := b.wasm(ctx)
	if err != nil {
		return nil, err
	}
	worker, err := b.bundle(ctx, "transport", filepath.Join(b.engine, "web", "net", "datagrams.ts"), nil, nil)
	if err != nil {
		return nil, err
	}
	room, err := b.bundle(ctx, "room", filepath.Join(b.engine, "web", "hosting", "worker.ts"), nil, loader)
	if err != nil {
		return nil, err
	}
	if err := b.lobby(ctx, manifest{b.addWasm(wasm), worker.Script, room.Script, views, b.static}, loader); err != nil {
		return nil, err
	}
	b.cache.prune()
	return b.site, nil
}

// addWasm leaves it to a static site's page to unpack the program, since many
// file hosts would send it at several times the size. The name does not end in
// .gz, which some of them take as an order to have the browser unpack it.
func (b *builder) addWasm(wasm packedWasm) string {
	if b.static != nil {
		return b.site.addAsset("game.bin", compress(wasm.gzipped))
	}
	name := b.site.addAsset("game.wasm", wasm.gzipped)
	b.site.offerBrotli(name, wasm.brotli)
	return name
}

func (b *builder) views(ctx context.Context, games []*sametick.Game) (map[string]viewFiles, error) {
	views := map[string]viewFiles{}
	for _, g := range games {
		game := core.GameOf(g)
		dir, err := viewDir(ctx, game)
		if err != nil {
			return nil, err
		}
		if !source.Exists(filepath.Join(dir, viewEntry)) {
			continue
		}
		definition, err := define(game)
		if err != nil {
			return nil, fmt.Errorf("game %q: %w", game.Name, err)
		}
		files, err := b.bundle(ctx, game.Name, filepath.Join(dir, viewEntry), nil, nil)
		if err != nil {
			return nil, err
		}
		views[game.Name] = viewFiles{files, b.site.addAsset(game.Name+".json", compress(definition))}
		b.static.offer(g)
	}
	return views, nil
}

func (b *builder) lobby(ctx context.Context, parts manifest, loader []string) error {
	encoded, err := json.Marshal(parts)
	if err != nil {
		return err
	}
	web := filepath.Join(b.engine, "web")
	files, err := b.bundle(ctx, "page", filepath.Join(web, "main.ts"), map[string]string{"MANIFEST": string(encoded)}, loader)
	if err != nil {
		return err
	}
	blanks := map[string]string{"Script": assetFolder + files.Script, "Style": assetFolder + files.Style, "Site": "served"}
	if b.static != nil {
		blanks["Site"] = "static"
	}
	if b.static == nil {
		if err := b.addPage(labless, indexFile, blanks); err != nil {
			return err
		}
	}
	if blanks["Lab"], err = b.offerLab(ctx, loader, blanks["Style"]); err != nil {
		return err
	}
	return b.addPage(indexFile, indexFile, blanks)
}

// addPage fills in the blanks of a template under web/, and adds it to the site.
func (b *builder) addPage(name, source string, blanks map[string]string) error {
	page, err := template.ParseFiles(filepath.Join(b.engine, "web", filepath.FromSlash(source)))
	if err != nil {
		return err
	}
	if b.static != nil {
		blanks["Head"], blanks["Foot"] = staticHead(), staticFoot
	}
	var html bytes.Buffer
	if err := page.Option("missingkey=zero").Execute(&html, blanks); err != nil {
		return err
	}
	b.site.addPage(name, compress(html.Bytes()))
	return nil
}

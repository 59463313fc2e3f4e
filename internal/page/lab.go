package page

import (
	"context"
	"errors"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/sametick/sametick/internal/source"
)

// labPath is where a server has the lab. A static site has it in a folder of that name.
const labPath = "lab"

// labProgram is its main package. The go command builds an internal package from any module, if it is named outright.
var labProgram = source.EnginePath + "/internal/lab/program"

// BuildLab makes the lab alone, for [WithLab].
func BuildLab(ctx context.Context, progress func(step string)) (http.Handler, error) {
	b, err := newBuilder(ctx, progress)
	if err != nil {
		return nil, err
	}
	loader, err := b.begin(ctx)
	if err != nil {
		return nil, err
	}
	return b.site, b.addLab(ctx, loader)
}

// BuildLabIfAble is [BuildLab], but returns nil if there is no Node. A game that imports no library needs none.
func BuildLabIfAble(ctx context.Context, progress func(step string)) (http.Handler, error) {
	if !LabIsPossible() {
		progress("Leaving out the lab, since " + errNoNode.Error())
		return nil, nil
	}
	return BuildLab(ctx, progress)
}

// LabIsPossible reports whether there is an npm to fetch the lab's plots with.
func LabIsPossible() bool {
	_, err := exec.LookPath("npm")
	return err == nil
}

// offerLab returns the lobby's link to the lab, or "" if there is to be none. A static site gets
// the lab itself. A served one gets only a page to wait on, so that its games need not wait.
func (b *builder) offerLab(ctx context.Context, loader []string, style string) (link string, err error) {
	if b.static == nil {
		return labPath, b.addPage(labPath, "lab/waiting.html", map[string]string{"Style": style})
	}
	if !b.static.lab {
		return "", nil
	}
	// A game that imports no library needs no Node, and the lab is no reason to refuse it a site.
	if _, err := b.packages(ctx); errors.Is(err, errNoNode) {
		b.progress("Leaving out the lab, since " + err.Error())
		return "", nil
	}
	return labPath + "/", b.addLab(ctx, loader)
}

func (b *builder) addLab(ctx context.Context, loader []string) error {
	b.progress("Compiling the lab to WebAssembly")
	wasm, err := b.compile(ctx, labProgram)
	if err != nil {
		return err
	}
	// The page unpacks it, as a static site's does the games', so that it is the same on a server and on a file host.
	program := b.site.addAsset("lab.bin", compress(wasm))
	files, err := b.bundle(ctx, "lab", filepath.Join(b.engine, "web", "lab", "main.ts"), map[string]string{"PROGRAM": strconv.Quote(program)}, loader)
	if err != nil {
		return err
	}
	name, root := labPath, "./"
	if b.static != nil {
		name, root = labPath+"/"+indexFile, "../"
	}
	return b.addPage(name, "lab/"+indexFile, map[string]string{
		"Script": root + assetFolder + files.Script, "Style": root + assetFolder + files.Style, "Lobby": root,
	})
}

package scaffold

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/dirhash"

	"github.com/sametick/sametick/internal/source"
)

// noVersion is what Go itself writes for a module that is only ever replaced.
const noVersion = "v0.0.0-00010101000000-000000000000"

// requirements returns a go.mod and a go.sum that build with nothing but what the engine was built with. The engine is not
// published, so a checkout is named by its folder. What Go downloaded is named by its version, and found in Go's cache.
func requirements(modulePath string, engine source.Engine) (goMod, goSum string, err error) {
	text, modErr := os.ReadFile(filepath.Join(engine.Dir, "go.mod"))
	sums, sumErr := os.ReadFile(filepath.Join(engine.Dir, "go.sum"))
	theirs, err := modfile.ParseLax("go.mod", text, nil)
	if err := cmp.Or(modErr, sumErr, err); err != nil {
		return "", "", fmt.Errorf("cannot read the engine's requirements: %w", err)
	}
	ours := new(modfile.File)
	err = errors.Join(ours.AddModuleStmt(modulePath), ours.AddGoStmt(theirs.Go.Version))
	required := []*modfile.Require{{Mod: module.Version{Path: source.EnginePath, Version: cmp.Or(engine.Version, noVersion)}}}
	for _, r := range theirs.Require {
		required = append(required, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	ours.SetRequireSeparateIndirect(required)
	if engine.Version == "" {
		err = errors.Join(err, ours.AddReplace(source.EnginePath, "", engine.Dir, ""))
	} else {
		modSum, hashErr := dirhash.Hash1([]string{"go.mod"}, func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil })
		sums = fmt.Appendf(sums, "%[1]s %[2]s %[3]s\n%[1]s %[2]s/go.mod %[4]s\n", source.EnginePath, engine.Version, engine.Sum, modSum)
		err = errors.Join(err, hashErr)
	}
	ours.Cleanup()
	return string(modfile.Format(ours.Syntax)), string(sums), err
}

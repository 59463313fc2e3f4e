package page

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/source"
)

const (
	viewTypes  = "schema.gen.ts"
	viewConfig = "tsconfig.json"
)

// configMark begins a tsconfig.json that may be written again.
const configMark = "// Sametick writes this file, with a path on this machine. Take this line out to keep changes to it.\n"

const configText = configMark + `{
  "compilerOptions": {
    "strict": true,
    "noUncheckedIndexedAccess": true,
    "allowImportingTsExtensions": true,
    "noEmit": true,
    "skipLibCheck": true,
    "target": "es2022",
    "module": "esnext",
    "moduleResolution": "bundler",
    "lib": ["es2023", "dom"],
    "types": [],
    "paths": { "sametick": [%s] }
  },
  "include": [".", %s]
}
`

// Types returns the files that an editor and tsc need in a game's view folder, by name.
func Types(g *sametick.Game, engineDir string) (map[string]string, error) {
	inWeb := func(file string) string {
		quoted, _ := json.Marshal(filepath.ToSlash(filepath.Join(engineDir, "web", file))) // A string always encodes.
		return string(quoted)
	}
	schema, err := typeScript(core.GameOf(g))
	return map[string]string{viewTypes: schema, viewConfig: fmt.Sprintf(configText, inWeb("sametick.ts"), inWeb("imports.d.ts"))}, err
}

// WriteTypes writes those files for each game that has a view folder. That is enough, so that an author has them before writing main.ts.
func WriteTypes(ctx context.Context, games []*sametick.Game) error {
	for _, g := range games {
		dir, err := viewDir(ctx, core.GameOf(g))
		if err == nil && source.Exists(dir) {
			err = writeTypes(ctx, g, dir)
		}
		if err != nil {
			return fmt.Errorf("cannot write the types of %s: %w", g.Name(), err)
		}
	}
	return nil
}

func writeTypes(ctx context.Context, g *sametick.Game, dir string) error {
	// A game that another module provides, such as one of the engine's, is not the author's to edit.
	if downloaded, err := source.Program(dir).Downloaded(ctx); downloaded || err != nil {
		return err
	}
	var engine string
	configured := hasOwnConfig(dir)
	if !configured {
		var err error
		if engine, err = source.Program(dir).PackageDir(ctx, source.EnginePath); err != nil {
			return err
		}
	}
	files, err := Types(g, engine)
	if err != nil {
		return err
	}
	if configured {
		delete(files, viewConfig)
	}
	for name, text := range files {
		// A file that is left alone wakes no watcher.
		if old, _ := os.ReadFile(filepath.Join(dir, name)); string(old) != text {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
	}
	return err
}

// hasOwnConfig reports whether the author has a tsconfig.json in a folder, or above it in the same module.
func hasOwnConfig(dir string) bool {
	for ; ; dir = filepath.Dir(dir) {
		text, err := os.ReadFile(filepath.Join(dir, viewConfig))
		if !errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(string(text), strings.TrimSpace(configMark)) {
			return true
		}
		if source.Exists(filepath.Join(dir, "go.mod")) || dir == filepath.Dir(dir) {
			return false
		}
	}
}

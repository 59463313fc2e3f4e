package page

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

const (
	viewFolder = "view"
	viewEntry  = "main.ts"
	viewTypes  = "schema.gen.ts"
)

// WriteTypes writes schema.gen.ts into the view folder of each game that has one.
func WriteTypes(games []*sametick.Game) error {
	for _, g := range games {
		game := core.GameOf(g)
		dir, err := viewDir(context.Background(), game)
		if err != nil {
			return err
		}
		// The folder is enough, so that an author has the types before writing main.ts.
		if !exists(dir) {
			continue
		}
		if err := writeTypes(game, dir); err != nil {
			return fmt.Errorf("cannot write the types of %s: %w", game.Name, err)
		}
	}
	return nil
}

func writeTypes(game *core.Game, dir string) error {
	text, err := typeScript(game)
	if err != nil {
		return err
	}
	file := filepath.Join(dir, viewTypes)
	if old, err := os.ReadFile(file); err == nil && string(old) == text {
		return nil
	}
	return os.WriteFile(file, []byte(text), 0o644)
}

// viewDir returns where a game's view is, if it has one.
func viewDir(ctx context.Context, game *core.Game) (string, error) {
	if filepath.IsAbs(game.Dir) {
		return filepath.Join(game.Dir, viewFolder), nil
	}
	source, err := findProgram(ctx)
	if err != nil {
		return "", err
	}
	dir, err := source.packageDir(ctx, game.Dir)
	return filepath.Join(dir, viewFolder), err
}

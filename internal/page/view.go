package page

import (
	"context"
	"path/filepath"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/source"
)

const (
	viewFolder = "view"
	viewEntry  = "main.ts"
)

// viewDir returns where a game's view is, if it has one.
func viewDir(ctx context.Context, game *core.Game) (string, error) {
	if filepath.IsAbs(game.Dir) {
		return filepath.Join(game.Dir, viewFolder), nil
	}
	program, err := source.Own(ctx)
	if err != nil {
		return "", err
	}
	dir, err := program.PackageDir(ctx, game.Dir)
	return filepath.Join(dir, viewFolder), err
}

package page

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/sametick/sametick/internal/source"
)

var errNoNode = errors.New("three.js and uPlot are fetched by npm, and there is no npm command on the PATH: install Node.js from https://nodejs.org")

// packages returns a folder whose node_modules holds what the engine's lock file pins for browsers.
func (b *builder) packages(ctx context.Context) (string, error) {
	lock, err := os.ReadFile(filepath.Join(b.engine, "package-lock.json"))
	if err != nil {
		return "", err
	}
	wanted, err := os.ReadFile(filepath.Join(b.engine, "package.json"))
	if err != nil {
		return "", err
	}
	return b.cache.entry("npm", lock, func(dir string) error {
		b.progress("Fetching three.js and uPlot")
		if err := errors.Join(
			os.WriteFile(filepath.Join(dir, "package-lock.json"), lock, 0o644),
			os.WriteFile(filepath.Join(dir, "package.json"), wanted, 0o644),
		); err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
		cmd.Dir = dir
		_, err := source.Run(cmd, errNoNode)
		return err
	})
}

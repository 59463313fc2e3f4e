package page

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/sametick/sametick/internal/source"
)

// keepUnused is how long an entry outlives its last use. Each edit to a game's
// rules leaves a few megabytes behind, and anything removed is simply made again.
const keepUnused = 7 * 24 * time.Hour

// A cache is a folder of finished work. Each entry is a folder, named by a hash
// of all that went into it, so an entry is never stale.
type cache string

func userCache() (cache, error) {
	if dir := os.Getenv("SAMETICK_CACHE"); dir != "" {
		dir, err := filepath.Abs(dir)
		return cache(dir), err
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", noCache(err)
	}
	return cache(filepath.Join(dir, "sametick")), nil
}

func noCache(cause error) error {
	return fmt.Errorf("there is nowhere to keep the built page (%w): set SAMETICK_CACHE to a folder that you can write", cause)
}

// entries is a folder of its own, so that pruning touches nothing else wherever the cache is put.
func (c cache) entries() string { return filepath.Join(string(c), "sametick-page") }

// entry returns the folder for some inputs, calling fill to make it if there is
// none. It appears whole or not at all, so programs may share a cache.
func (c cache) entry(kind string, inputs []byte, fill func(dir string) error) (string, error) {
	dir := filepath.Join(c.entries(), kind+"-"+digest(inputs))
	if source.Exists(dir) {
		now := time.Now()
		_ = os.Chtimes(dir, now, now) // At worst it is pruned early.
		return dir, nil
	}
	if err := os.MkdirAll(c.entries(), 0o755); err != nil {
		return "", noCache(err)
	}
	draft, err := os.MkdirTemp(c.entries(), "draft-")
	if err != nil {
		return "", noCache(err)
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := fill(draft); err != nil {
		return "", err
	}
	if err := os.Rename(draft, dir); err != nil && !source.Exists(dir) {
		return "", noCache(err)
	}
	return dir, nil
}

// file returns the content of an entry that is one file. Produce may use a folder for its work.
func (c cache) file(kind string, inputs []byte, name string, produce func(dir string) ([]byte, error)) ([]byte, error) {
	dir, err := c.entry(kind, inputs, func(dir string) error {
		content, err := produce(dir)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), content, 0o644)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, name))
}

// prune removes the entries that have not been used for a long time, as far as it can.
func (c cache) prune() {
	entries, _ := os.ReadDir(c.entries())
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > keepUnused {
			_ = os.RemoveAll(filepath.Join(c.entries(), e.Name()))
		}
	}
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}

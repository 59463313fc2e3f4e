package dev

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/sametick/sametick/internal/source"
)

// settleTime gathers the several steps of an editor's save, or of a checkout, into one build.
const settleTime = 80 * time.Millisecond

var errNotYours = errors.New("there is no game here to work on: run this in a game's folder, or make one with `sametick new DIR`")

// watchedFolder returns the folder of a program's workspace, or else of its module.
func watchedFolder(ctx context.Context, program source.Program) (string, error) {
	if downloaded, err := program.Downloaded(ctx); downloaded || err != nil {
		return "", cmp.Or(err, errNotYours)
	}
	if workspace, _ := program.Go(ctx, source.Native, "env", "GOWORK"); filepath.IsAbs(workspace) {
		return filepath.Dir(workspace), nil
	}
	module, err := program.ModuleDir(ctx)
	if module == "" {
		return "", cmp.Or(err, errNotYours)
	}
	return module, nil
}

// A watcher tells of saves anywhere under a folder.
type watcher struct {
	files   *fsnotify.Watcher
	settled chan struct{} // has a value once something has been saved, and the saving has paused
	failed  chan error
}

func watch(root string) (*watcher, error) {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for saves: %w", err)
	}
	w := &watcher{files: files, settled: make(chan struct{}, 1), failed: make(chan error, 1)}
	if err := w.add(root); err != nil {
		w.close()
		return nil, err
	}
	go w.run()
	return w, nil
}

func (w *watcher) close() { _ = w.files.Close() }

func (w *watcher) add(root string) error {
	// With the separator, a root that is a link is followed.
	return filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir(): // What cannot be read cannot be built from.
			return nil //nolint:nilerr // See above.
		case ignored(path) && filepath.Clean(path) != root:
			return fs.SkipDir
		}
		if err := w.files.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("cannot watch %s (%w): raise the system's limit on watches or on open files", path, err)
		}
		return nil
	})
}

func (w *watcher) run() {
	quiet := time.NewTimer(settleTime)
	quiet.Stop()
	for {
		select {
		case event, open := <-w.files.Events:
			if !open {
				return
			}
			if event.Op == fsnotify.Chmod || ignored(event.Name) {
				continue
			}
			if event.Has(fsnotify.Create) {
				if err := w.add(event.Name); err != nil {
					w.failed <- err
					return
				}
			}
			quiet.Reset(settleTime)
		case <-w.files.Errors: // Saves may have been missed.
			quiet.Reset(settleTime)
		case <-quiet.C:
			select {
			case w.settled <- struct{}{}:
			default:
			}
		}
	}
}

// ignored names what no build reads: editors' own files, tests, and what is written by tools.
func ignored(path string) bool {
	name := filepath.Base(path)
	for _, end := range []string{"~", "#", "_test.go", ".gen.ts", ".replay", ".log"} {
		if strings.HasSuffix(name, end) {
			return true
		}
	}
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "dist"
}

package dev

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestASaveIsNoticedInAFolderThatCameLaterAndByARename(t *testing.T) {
	root := filepath.Join(t.TempDir(), ".hidden") // Only what is inside it is judged by its name.
	for _, folder := range []string{"game", "node_modules/three", ".git/objects", "dist"} {
		if err := os.MkdirAll(filepath.Join(root, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	w, err := watch(root)
	if err != nil {
		t.Fatal(err)
	}
	defer w.close()
	if watched := slices.Sorted(slices.Values(w.files.WatchList())); !slices.Equal(watched, []string{root, filepath.Join(root, "game")}) {
		t.Errorf("it watches %v", watched)
	}
	deep, draft := filepath.Join(root, "game", "view", "art"), filepath.Join(t.TempDir(), "draft")
	for _, save := range []func() error{
		func() error { return os.MkdirAll(deep, 0o755) },
		func() error { return os.WriteFile(filepath.Join(deep, "flag.svg"), nil, 0o644) },
		func() error {
			return errors.Join(os.WriteFile(draft, nil, 0o644), os.Rename(draft, filepath.Join(deep, "flag.svg")))
		},
		func() error { return os.Remove(filepath.Join(deep, "flag.svg")) },
	} {
		if err := save(); err != nil {
			t.Fatal(err)
		}
		<-w.settled // The test times out if it is missed.
	}
}

func TestWhatNoBuildReadsIsIgnored(t *testing.T) {
	for name, want := range map[string]bool{
		"game.go": false, "go.mod": false, "main.ts": false, "level.txt": false,
		"game_test.go": true, ".game.go.swp": true, "game.go~": true, "#game.go#": true, "schema.gen.ts": true, "match.replay": true,
	} {
		if ignored(filepath.Join("game", name)) != want {
			t.Errorf("ignoring %s should be %v", name, want)
		}
	}
}

// Package scaffold writes a new module with a working game in it. The game is a copy of
// starter/, which is a program of this module's too, so that every check runs on it.
package scaffold

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"

	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/internal/scaffold/starter/game"
	"github.com/sametick/sametick/internal/source"
)

var (
	//go:embed starter/main.go starter/game/*.go starter/game/view/main.ts
	starter embed.FS
	//go:embed readme.txt
	readme string
	//go:embed gitignore.txt
	gitignore string
)

// CheckModule refuses a path that a new module cannot have. An empty one stands for the usual.
func CheckModule(path string) error {
	switch first, _, _ := strings.Cut(path, "/"); {
	case path == "":
		return nil
	case module.CheckImportPath(path) != nil || !strings.Contains(first, "."):
		return fmt.Errorf("a module cannot be called %q: give a path such as example.com/tag", path)
	case path == source.EnginePath || strings.HasPrefix(path, source.EnginePath+"/"):
		return fmt.Errorf("%s is the engine's own: give a path such as example.com/tag", path)
	}
	return nil
}

// CheckFolder refuses a folder that has anything in it. One that is not there is fine.
func CheckFolder(dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: name a new folder, or an empty one", dir)
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty, since it holds %q: name a new folder, or an empty one", dir, entries[0].Name())
	}
	return err
}

// Write makes a module of a path in a folder that is empty or not there, and names the game after the folder.
// If it fails, it leaves that empty.
func Write(dir, modulePath string, engine source.Engine) error {
	absolute, err := filepath.Abs(dir)
	if err := cmp.Or(err, CheckFolder(dir), CheckModule(modulePath)); err != nil {
		return err
	}
	name := nameFrom(filepath.Base(absolute))
	files, err := render(name, cmp.Or(modulePath, "example.com/"+name), engine)
	if err != nil {
		return err
	}
	if err := writeAll(dir, files); err != nil {
		for file := range files {
			top, _, _ := strings.Cut(file, "/")
			_ = os.RemoveAll(filepath.Join(dir, top)) // The first failure is the one to tell of.
		}
		return err
	}
	return nil
}

// render returns each file's text by its path.
func render(name, modulePath string, engine source.Engine) (files map[string]string, err error) {
	files = map[string]string{"README.md": strings.Replace(readme, "Starter", titleOf(name), 1), ".gitignore": gitignore}
	if files["go.mod"], files["go.sum"], err = requirements(modulePath, engine); err != nil {
		return nil, err
	}
	types, err := page.Types(game.New(), engine.Dir)
	if err != nil {
		return nil, err
	}
	for file, text := range types {
		files["game/view/"+file] = strings.Replace(text, "of starter by", "of "+name+" by", 1)
	}
	renamer := strings.NewReplacer(
		source.EnginePath+"/internal/scaffold/starter", modulePath, `"starter"`, `"`+name+`"`, `"Starter"`, `"`+titleOf(name)+`"`)
	return files, fs.WalkDir(starter, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := starter.ReadFile(path)
		if text = []byte(renamer.Replace(string(text))); err == nil && filepath.Ext(path) == ".go" {
			text, err = format.Source(text) // The imports may sort another way.
		}
		files[strings.TrimPrefix(path, "starter/")] = string(text)
		return err
	})
}

func writeAll(dir string, files map[string]string) error {
	for file, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

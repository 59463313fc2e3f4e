// Package release compiles a program into one file that has its page inside.
package release

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sametick/sametick/internal/source"
)

// These are added to the main package for the one build, in an overlay, so the source is left as it is.
const (
	pageFile   = "sametick_release.page"
	loaderFile = "sametick_release.go"
)

// loader reaches an internal package by its name in the linker, so that no public function need exist for it.
var loader = fmt.Sprintf(`package main

import (
	_ "embed"
	_ "unsafe"
)

//%[1]sembed %[2]s
var sametickReleasePage string

//%[1]slinkname sametickReleaseSet %[3]s/internal/payload.Set
func sametickReleaseSet(string)

func init() { sametickReleaseSet(sametickReleasePage) }
`, "go:", pageFile, source.EnginePath)

// Build compiles a program for a platform, with a page for package payload to give it. The file appears whole or not at all.
func Build(ctx context.Context, program source.Program, to source.Platform, page []byte, file string) error {
	work, err := os.MkdirTemp("", "sametick-build")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }() // The system clears what is left.
	if program, err = outsideCache(ctx, program, work); err != nil {
		return err
	}
	overlay, err := writeOverlay(ctx, program, work, map[string][]byte{pageFile: page, loaderFile: []byte(loader)})
	if err != nil {
		return err
	}
	drafts, err := os.MkdirTemp(filepath.Dir(file), ".sametick-build")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(drafts) }()
	draft, err := filepath.Abs(filepath.Join(drafts, "program"))
	if err != nil {
		return err
	}
	// Stack traces and profiles do without the debugger's tables, which are a third of the size.
	if err := Compile(ctx, program, to, draft, "-overlay="+overlay, "-ldflags=-s -w"); err != nil {
		return err
	}
	return os.Rename(draft, file)
}

// Compile builds a program that needs no C library, unless the environment asks for cgo.
func Compile(ctx context.Context, program source.Program, to source.Platform, file string, flags ...string) error {
	cmd := program.Command(ctx, to, append([]string{"build", "-o", file, source.TagsFlag()}, flags...)...)
	if os.Getenv("CGO_ENABLED") == "" {
		cmd.Env = append(cmd.Env, "CGO_ENABLED=0")
	}
	_, err := source.Run(cmd, source.ErrNoGo)
	return err
}

// outsideCache copies a program that was installed by go install, since Go allows no overlay on its module cache.
func outsideCache(ctx context.Context, program source.Program, work string) (source.Program, error) {
	if downloaded, err := program.Downloaded(ctx); !downloaded || err != nil {
		return program, err
	}
	module, err := program.ModuleDir(ctx)
	if err != nil {
		return "", err
	}
	within, err := filepath.Rel(module, string(program))
	copied := filepath.Join(work, "module")
	return source.Program(filepath.Join(copied, within)), errors.Join(err, os.CopyFS(copied, os.DirFS(module)))
}

func writeOverlay(ctx context.Context, program source.Program, work string, files map[string][]byte) (path string, err error) {
	// Go looks files up under its own spelling of the folder, which links can make another.
	dir, err := program.PackageDir(ctx, ".")
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name, content := range files {
		replace[filepath.Join(dir, name)] = filepath.Join(work, name)
		if err := os.WriteFile(filepath.Join(work, name), content, 0o644); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	path = filepath.Join(work, "overlay.json")
	return path, errors.Join(err, os.WriteFile(path, text, 0o644))
}

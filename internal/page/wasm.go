package page

import (
	"context"
	"os"
	"path/filepath"
	"runtime/debug"
)

// wasm returns the program, compiled for a browser and compressed.
func (b *builder) wasm(ctx context.Context) (gzipped, error) {
	b.progress("Compiling the games to WebAssembly")
	flags := []string{"-trimpath", "-buildvcs=false", "-tags=" + buildTags(), "-ldflags=-s -w"}
	// The build ids of all packages sum up the toolchain, the flags and every
	// source file. Listing them compiles, through Go's own cache, but does not link.
	ids, err := b.source.goCommand(ctx, append([]string{"list", "-deps", "-export", "-f", "{{.BuildID}}"}, flags...)...)
	if err != nil {
		return nil, err
	}
	dir, err := b.cache.entry("wasm", []byte(ids), func(dir string) error {
		file := filepath.Join(dir, "game.wasm")
		if _, err := b.source.goCommand(ctx, append([]string{"build", "-o", file}, flags...)...); err != nil {
			return err
		}
		return compressFile(file)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "game.wasm.gz"))
}

// buildTags returns those of the running program, whose games they may select.
func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

func compressFile(file string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file+".gz", compress(content), 0o644); err != nil {
		return err
	}
	return os.Remove(file)
}

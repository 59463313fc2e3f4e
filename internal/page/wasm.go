package page

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/andybalholm/brotli"

	"github.com/sametick/sametick/internal/source"
)

// wasmBudget is the most bytes that a browser should have to download of the program.
const wasmBudget = 1_200_000

// qualities are brotli's, quickest first. The second saves 3% over the first, and the last a tenth more, in several seconds.
var qualities = []int{5, 9, 10}

// A packedWasm is the program in both of the codings that it is served in.
type packedWasm struct {
	gzipped gzipped
	brotli  []byte // nil for a draft, and for a static site, whose page cannot unpack it
}

// wasm returns the program, compiled for a browser and compressed.
func (b *builder) wasm(ctx context.Context) (packed packedWasm, err error) {
	b.progress("Compiling the games to WebAssembly")
	if packed.gzipped, err = b.compile(ctx, "."); err != nil || b.static != nil || b.draft {
		return packed, err
	}
	packed.brotli, err = b.cache.file("brotli", packed.gzipped, "game.wasm.br", func(string) ([]byte, error) {
		b.progress("Compressing the WebAssembly")
		module, err := packed.gzipped.plain()
		if err != nil {
			return nil, err
		}
		return squeeze(ctx, module, wasmBudget)
	})
	return packed, err
}

// compile returns a main package as WebAssembly.
func (b *builder) compile(ctx context.Context, pkg string) (gzipped, error) {
	flags := slices.Concat([]string{"-trimpath", "-buildvcs=false", source.TagsFlag(), "-ldflags=-s -w"}, inliningFlags(), []string{pkg})
	// The build ids of all packages sum up the toolchain, the flags and every
	// source file. Listing them compiles, through Go's own cache, but does not link.
	ids, err := b.program.Go(ctx, source.Browser, append([]string{"list", "-deps", "-export", "-f", "{{.BuildID}}"}, flags...)...)
	if err != nil {
		return nil, err
	}
	return b.cache.file("wasm", []byte(ids), "game.wasm.gz", func(dir string) ([]byte, error) {
		module, err := b.link(ctx, filepath.Join(dir, "game.wasm"), flags)
		return compress(module), err
	})
}

// inliningFlags keeps inlining to the games and the arithmetic. Elsewhere it
// adds a tenth to the download, in code and in tables for stack traces, and little speed.
func inliningFlags() []string {
	engine := source.EnginePath
	var flags []string
	for _, pattern := range []string{"std", engine + "/..."} {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	for _, pattern := range []string{"math/...", engine + "/geom", engine + "/physics", engine + "/internal/wire", engine + "/games/..."} {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	return flags
}

func (b *builder) link(ctx context.Context, file string, flags []string) ([]byte, error) {
	if _, err := b.program.Go(ctx, source.Browser, append([]string{"build", "-o", file}, flags...)...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(file)
	if err := errors.Join(err, os.Remove(file)); err != nil {
		return nil, err
	}
	return joinSegments(module)
}

// squeeze compresses with brotli, and slowly only if that is what it takes to come under a budget.
func squeeze(ctx context.Context, content []byte, budget int) (packed []byte, err error) {
	for _, quality := range qualities {
		if packed, err = brotliAt(ctx, content, quality); err != nil || len(packed) < budget {
			break
		}
	}
	return packed, err
}

func brotliAt(ctx context.Context, content []byte, quality int) ([]byte, error) {
	const windowBits, piece = 23, 1 << 18 // The work can be cancelled after each piece.
	var packed bytes.Buffer
	w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: quality, LGWin: windowBits})
	for part := range slices.Chunk(content, piece) {
		if _, err := w.Write(part); err != nil || ctx.Err() != nil {
			return nil, errors.Join(err, ctx.Err())
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}

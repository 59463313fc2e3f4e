package release

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sametick/sametick/internal/source"
)

const (
	carrier = source.Program("testdata/carrier")
	page    = "a page \x00\xff with `any` bytes"
)

func TestAProgramCarriesItsPageAndReplacesOnlyAProgram(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new folder", "game")
	for _, content := range []string{"an older page", page} {
		if err := errors.Join(Prepare(file), Build(t.Context(), carrier, source.Native, []byte(content), file)); err != nil {
			t.Fatal(err)
		}
	}
	if printed, err := exec.CommandContext(t.Context(), file).CombinedOutput(); err != nil || string(printed) != page {
		t.Errorf("it printed %q, and ended with %v", printed, err)
	}
	if err := Build(t.Context(), carrier, source.Platform{OS: "linux", Arch: "abacus"}, nil, file); err == nil || Prepare(file) != nil {
		t.Errorf("a build that failed with %v should leave the last", err)
	}
	for _, folder := range []string{string(carrier), filepath.Dir(file)} {
		if left, _ := os.ReadDir(folder); len(left) != 1 {
			t.Errorf("%s holds %v", folder, left)
		}
	}
}

func TestAProgramForAnotherSystemCarriesItsPage(t *testing.T) {
	to := source.Platform{OS: "windows", Arch: "amd64"}
	name, err := UsualFile(t.Context(), carrier, to)
	if err != nil || name != filepath.Join("dist", "carrier-windows-amd64.exe") {
		t.Fatalf("its name is %q, %v", name, err)
	}
	file := filepath.Join(t.TempDir(), name)
	if err := errors.Join(Prepare(file), Build(t.Context(), carrier, to, []byte(page), file)); err != nil {
		t.Fatal(err)
	}
	if built, _ := os.ReadFile(file); !bytes.HasPrefix(built, []byte("MZ")) || !bytes.Contains(built, []byte(page)) {
		t.Errorf("it begins with %.2q, or lacks the page", built)
	}
}

func TestAProgramInTheModuleCacheIsBuiltFromACopy(t *testing.T) {
	cache, file := t.TempDir(), filepath.Join(t.TempDir(), "game")
	module := filepath.Join(cache, "engine@v1.0.0")
	for _, folder := range []string{"internal/payload", "internal/release/" + string(carrier)} {
		if err := os.CopyFS(filepath.Join(module, folder), os.DirFS("../../"+folder)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(module, "go.mod"), []byte("module "+source.EnginePath+"\ngo 1.26\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOMODCACHE", cache)
	if err := Build(t.Context(), source.Program(filepath.Join(module, "internal/release", string(carrier))), source.Native, []byte(page), file); err != nil {
		t.Fatal(err)
	}
	if printed, err := exec.CommandContext(t.Context(), file).CombinedOutput(); err != nil || string(printed) != page {
		t.Errorf("it printed %q, and ended with %v", printed, err)
	}
}

package release

import (
	"bytes"
	"debug/elf"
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

func TestBuildsForSeveralPlatformsHaveNamesOfTheirOwn(t *testing.T) {
	for to, want := range map[source.Platform]string{
		source.Native: "carrier", {OS: "windows", Arch: "amd64"}: "carrier-windows-amd64.exe", {OS: "linux", Arch: "riscv64"}: "carrier-linux-riscv64",
	} {
		if name, err := UsualFile(t.Context(), carrier, to); err != nil || name != filepath.Join("dist", want) {
			t.Errorf("for %v it is %q, %v", to, name, err)
		}
	}
}

func TestAProgramForAnotherPlatformCarriesItsPage(t *testing.T) {
	// The search for fused products compiles the standard library in just this way, so it is done once for both.
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -trimpath")
	file := filepath.Join(t.TempDir(), "game")
	if err := Build(t.Context(), carrier, source.Platform{OS: "linux", Arch: "arm64"}, []byte(page), file); err != nil {
		t.Fatal(err)
	}
	built, _ := os.ReadFile(file)
	if header, err := elf.NewFile(bytes.NewReader(built)); err != nil || header.Machine != elf.EM_AARCH64 || !bytes.Contains(built, []byte(page)) {
		t.Errorf("it is no arm64 program with the page inside: %v", err)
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

package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"pgregory.net/rapid"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/internal/source"
)

func checkout(t *testing.T) source.Engine {
	t.Helper()
	dir, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return source.Engine{Dir: dir}
}

func TestAnyFolderGivesANameThatAGameAndAModuleCanHave(t *testing.T) {
	for folder, want := range map[string]string{
		"tag": "tag", "My Game!": "my-game", "2048": "game", "3d_tanks": "d-tanks", "ボール": "game", "con": "con-game", "v2": "v2-game", `a"b`: "a-b",
	} {
		if got := nameFrom(folder); got != want {
			t.Errorf("%q gives %q, want %q", folder, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		name := nameFrom(rapid.OneOf(rapid.String(), rapid.StringMatching(`[acnov12._ -]{1,4}`)).Draw(t, "folder"))
		if err := errors.Join(catalog.Check([]*sametick.Game{sametick.NewGame(name)}), module.CheckPath("example.com/"+name)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTheCopyNamesItselfAndNotTheStarter(t *testing.T) {
	files, err := render("coin-rush", "studio.example/games/rush", checkout(t))
	if err != nil {
		t.Fatal(err)
	}
	for file, text := range files {
		if strings.Contains(strings.ToLower(text), "starter") {
			t.Errorf("%s speaks of the starter", file)
		}
	}
	for file, want := range map[string]string{
		"main.go": `"studio.example/games/rush/game"`, "game/game.go": `NewGame("coin-rush")`, "README.md": "# Coin rush\n",
		"game/view/schema.gen.ts": "interface Runner", "game/view/tsconfig.json": "/web/sametick.ts", "game/game_test.go": "netsim.Rough()",
	} {
		if !strings.Contains(files[file], want) {
			t.Errorf("%s lacks %q", file, want)
		}
	}
}

func TestACheckoutIsNamedByItsFolderWhateverThatHolds(t *testing.T) {
	engine := source.Engine{Dir: filepath.Join(t.TempDir(), `my "own" (engine) é`)}
	if err := writeAll(engine.Dir, map[string]string{"go.mod": "module m\ngo 1.26\nrequire a.example/b v1.2.3\n", "go.sum": "sums\n"}); err != nil {
		t.Fatal(err)
	}
	text, sums, err := requirements("example.com/tag", engine)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := modfile.Parse("go.mod", []byte(text), nil)
	if err != nil || parsed.Replace[0].New.Path != engine.Dir || len(parsed.Require) != 2 || sums != "sums\n" {
		t.Errorf("got %s, %q and %v", text, sums, err)
	}
}

func TestNothingIsWrittenIntoAFolderThatHasAnything(t *testing.T) {
	dir := t.TempDir()
	if err := writeAll(dir, map[string]string{".hidden": "mine"}); err != nil {
		t.Fatal(err)
	}
	err := Write(dir, "", checkout(t))
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), `it holds ".hidden"`) || len(left) != 1 {
		t.Errorf("got %v, and the folder has %v", err, left)
	}
	for _, fresh := range []string{t.TempDir(), filepath.Join(dir, "a", "b")} {
		if err := Write(fresh, "", checkout(t)); err != nil || !source.Exists(filepath.Join(fresh, "game", "view", "main.ts")) {
			t.Errorf("%s gave %v", fresh, err)
		}
	}
}

func TestAModulePathThatCannotWorkIsRefused(t *testing.T) {
	for _, path := range []string{"time", "example.com/a b", "example.com/../x", `example.com/"`, source.EnginePath, source.EnginePath + "/mine"} {
		if err := CheckModule(path); err == nil || !strings.Contains(err.Error(), "such as example.com/tag") {
			t.Errorf("%q gave %v", path, err)
		}
	}
}

func TestAVendoredEngineHasAllThatThePageIsBuiltFrom(t *testing.T) {
	game, engine := source.Program(t.TempDir()), checkout(t)
	if err := Write(string(game), "", engine); err != nil {
		t.Fatal(err)
	}
	if _, err := game.Go(t.Context(), source.Native, "mod", "vendor"); err != nil {
		t.Fatal(err)
	}
	needed := []string{"package.json", "package-lock.json", "internal/bridge/bridge.go", "internal/lab/program"}
	for _, pattern := range []string{"web/*", "web/*/*"} {
		found, _ := fs.Glob(os.DirFS(engine.Dir), pattern)
		needed = append(needed, found...)
	}
	for _, file := range needed {
		if !source.Exists(filepath.Join(string(game), "vendor", source.EnginePath, file)) {
			t.Errorf("%s was not copied", file)
		}
	}
}

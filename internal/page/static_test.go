package page

import (
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/api"
)

// contents returns the files under a folder, by path.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func siteOf(version string) map[string][]byte {
	return map[string][]byte{indexFile: []byte(version), "assets/" + version + ".js": []byte("code")}
}

func mustReplace(t *testing.T, dir, version string) {
	t.Helper()
	if err := replaceSite(dir, siteOf(version)); err != nil {
		t.Fatal(err)
	}
}

func TestStaticSiteHoldsAllThatItNamesAndNothingThatAHostWouldSkip(t *testing.T) {
	p := newProject(t, `import "./hud.css"; export { default } from "./_flag.svg";`)
	p.write("view/hud.css", `.hud { background: url("./#sky.png") }`)
	p.write("view/_flag.svg", "<svg/>")
	p.write("view/#sky.png", "sky")
	to := Static{Dir: filepath.Join(p.dir, "new", "site"), ICE: []api.ICEServer{{URLs: "stun:stun.example"}}}
	written, err := p.builder().export(t.Context(), p.games(), to)
	if err != nil {
		t.Fatal(err)
	}
	files := crawl(t, http.FileServer(http.Dir(to.Dir)))
	onDisk := contents(t, to.Dir)
	delete(onDisk, recordFile)
	if len(files) != written.Files || len(onDisk) != written.Files {
		t.Errorf("%d files were reported, %d are there, and %d can be reached", written.Files, len(onDisk), len(files))
	}
	for name, content := range onDisk {
		if strings.ContainsAny(filepath.Base(name)[:1], "._#") || strings.Contains(content, "/assets/") {
			t.Errorf("%s would be skipped, or holds an absolute address", name)
		}
	}
	if !strings.Contains(files["/"], `<meta http-equiv="Content-Security-Policy" content="`+securityPolicy) {
		t.Error("the index has no security policy")
	}
	_, script := asset(files, "page.js")
	if !strings.Contains(script, "stun:stun.example") || !strings.Contains(script, `title:"tag"`) || strings.Contains(script, "viewless") {
		t.Error("the page lacks its ICE server or its game, or offers a game without a view")
	}
	_, packed := asset(files, "game.bin")
	if wasm, err := gzipped(packed).plain(); err != nil || !strings.HasPrefix(string(wasm), "\x00asm") {
		t.Errorf("the program does not unpack to wasm: %v", err)
	}

	_, err = p.builder().export(t.Context(), p.games()[1:], to)
	wantError(t, err, "add view/main.ts")
}

func TestRebuildRemovesItsOwnStaleFilesAndNoOthers(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "CNAME"), "mine")
	mustReplace(t, dir, "one")
	writeFile(t, filepath.Join(dir, "assets", "logo.png"), "mine")
	mustReplace(t, dir, "two")
	writeFile(t, filepath.Join(dir, "assets", "two.js"), "edited")
	mustReplace(t, dir, "three")
	mustReplace(t, dir, "three")

	got := contents(t, dir)
	delete(got, recordFile)
	want := map[string]string{
		"CNAME": "mine", "assets/logo.png": "mine", "assets/two.js": "edited", indexFile: "three", "assets/three.js": "code",
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestFileInTheWayStopsABuildBeforeItChangesAnything(t *testing.T) {
	for _, c := range []struct {
		file    string
		rebuild bool
	}{{indexFile, false}, {indexFile, true}, {"assets", false}, {"assets/two.js", true}, {recordFile, false}} {
		dir := t.TempDir()
		if c.rebuild {
			mustReplace(t, dir, "one")
		}
		writeFile(t, filepath.Join(dir, c.file), "mine")
		before := contents(t, dir)
		wantError(t, replaceSite(dir, siteOf("two")), filepath.Join(dir, c.file)+" is in the way")
		if after := contents(t, dir); !maps.Equal(before, after) {
			t.Errorf("with %s in the way, %v became %v", c.file, before, after)
		}
	}
}

func TestWrongFolderIsRefusedBeforeAnythingIsBuilt(t *testing.T) {
	dir := t.TempDir()
	index := filepath.Join(dir, indexFile)
	writeFile(t, index, "mine")
	for to, want := range map[string]string{dir: "is in the way", index: "is a file", index + "/site": "cannot write"} {
		_, err := new(builder).export(t.Context(), nil, Static{Dir: to})
		wantError(t, err, want)
	}
}

func TestRecordCannotReachOutsideItsFolder(t *testing.T) {
	outer := t.TempDir()
	dir, sum := filepath.Join(outer, "site"), digest([]byte("mine"))
	writeFile(t, filepath.Join(outer, "notes"), "mine")
	writeFile(t, filepath.Join(dir, recordFile), recordHeader+"\n"+sum+" ../notes\n"+sum+" up/notes\n")
	if err := os.Symlink(outer, filepath.Join(dir, "up")); err != nil {
		t.Fatal(err)
	}
	mustReplace(t, dir, "one")
	if contents(t, outer)["notes"] != "mine" {
		t.Error("a file outside the site is gone")
	}
}

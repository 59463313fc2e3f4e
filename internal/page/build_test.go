package page

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/source"
)

// A project is a user's module with the game of tag in it.
type project struct {
	t     *testing.T
	dir   string
	cache cache
}

func newProject(t *testing.T, view string) project {
	t.Helper()
	engine, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	p := project{t, t.TempDir(), cache(t.TempDir())}
	p.write("go.mod", "module example.com/tag\n")
	p.write("main.go", "package main\n\nimport _ \"example.com/tag/rules\"\n\nfunc main() {}\n")
	p.write("rules/rules.go", "package rules\n\nfunc init() { println(1) }\n")
	p.write("view/main.ts", view)
	work := exec.CommandContext(t.Context(), "go", "work", "init", ".", engine)
	work.Dir = p.dir
	if _, err := source.Run(work, source.ErrNoGo); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p project) write(name, text string) { writeFile(p.t, filepath.Join(p.dir, name), text) }

func (p project) games() []*sametick.Game {
	viewless := sametick.NewGame("viewless")
	core.GameOf(viewless).Dir = filepath.Join(p.dir, "rules")
	return []*sametick.Game{tag(p.dir), viewless}
}

func (p project) builder() *builder {
	return &builder{program: source.Program(p.dir), cache: p.cache, progress: func(string) {}}
}

func (p project) build() (http.Handler, error) { return p.builder().build(p.t.Context(), p.games()) }

// assetName matches a relative address that holds Sametick's hash of a file, or esbuild's.
var assetName = regexp.MustCompile(`["(](?:assets/|\./)?((?:[\w-]+-[0-9a-f]{16}|[A-Z2-7]{8})\.\w+)`)

// crawl builds the page, and returns all that can be reached from its front door, by address.
func (p project) crawl() map[string]string {
	p.t.Helper()
	site, err := p.build()
	if err != nil {
		p.t.Fatal(err)
	}
	return crawl(p.t, site)
}

func crawl(t *testing.T, site http.Handler) map[string]string {
	t.Helper()
	found := map[string]string{}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		response := request(site, http.MethodGet, queue[0], "")
		if response.Code != http.StatusOK {
			t.Fatalf("%s answers %d", queue[0], response.Code)
		}
		found[queue[0]] = response.Body.String()
		for _, match := range assetName.FindAllStringSubmatch(response.Body.String(), -1) {
			queue = append(queue, "/assets/"+match[1])
		}
	}
	return found
}

func request(site http.Handler, method, address, encoding string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, address, nil)
	r.Header.Set("Accept-Encoding", encoding)
	response := httptest.NewRecorder()
	site.ServeHTTP(response, r)
	return response
}

// asset returns the address and content of the file that was added under a name, or nothing.
func asset(files map[string]string, name string) (address, content string) {
	stem, ext, _ := strings.Cut(name, ".")
	for address, content := range files {
		if strings.HasPrefix(address, "/assets/"+stem+"-") && strings.HasSuffix(address, "."+ext) {
			return address, content
		}
	}
	return "", ""
}

func TestAUsersProgramBecomesAPageWithItsViewsAlone(t *testing.T) {
	p := newProject(t, `import "./hud.css"; import flag from "./flag.svg"; export default () => flag;`)
	p.write("view/hud.css", ".hud { color: red }")
	p.write("view/flag.svg", "<svg/>")
	files := p.crawl()
	for name, want := range map[string]string{
		"game.wasm": "\x00asm", "page.js": "wasmExit", "page.css": "#lobby",
		"room.js": "wasmExit", "tag.js": "import.meta.url", "tag.css": ".hud", "tag.json": `"the-label":"home"`,
	} {
		if _, content := asset(files, name); !strings.Contains(content, want) {
			t.Errorf("%s is missing, or lacks %q", name, want)
		}
	}
	if !slices.Contains(slices.Collect(maps.Values(files)), "<svg/>") {
		t.Error("the view's picture is missing")
	}
	if _, script := asset(files, "page.js"); strings.Contains(script, "viewless") {
		t.Error("a game without a view is offered")
	}
}

func TestOnlyWhatChangedGetsANewAddress(t *testing.T) {
	p := newProject(t, "export default () => 1;")
	changed := func(before, after map[string]string) (names []string) {
		for _, name := range []string{"game.wasm", "tag.js", "page.css"} {
			if address, _ := asset(after, name); before[address] == "" {
				names = append(names, name)
			}
		}
		return names
	}
	first := p.crawl()
	p.write("view/main.ts", "export default () => 2;")
	second := p.crawl()
	if names := changed(first, second); !slices.Equal(names, []string{"tag.js"}) {
		t.Errorf("an edit to the view changed %v", names)
	}
	if entries, _ := os.ReadDir(p.cache.entries()); len(entries) != 2 {
		t.Errorf("the cache holds %v; want one wasm, in two codings, for both builds", entries)
	}
	p.write("rules/rules.go", "package rules\n\nfunc init() { println(2) }\n")
	if names := changed(second, p.crawl()); !slices.Equal(names, []string{"game.wasm"}) {
		t.Errorf("an edit to the rules changed %v", names)
	}
}

func TestAMistakeInAViewIsLocated(t *testing.T) {
	p := newProject(t, "\nexport default (;")
	_, err := p.build()
	wantError(t, err, filepath.Join(p.dir, "view", "main.ts")+":2:17")
	p.write("view/main.ts", `export { default } from "./gone.svg";`)
	_, err = p.build()
	wantError(t, err, filepath.Join(p.dir, "view", "main.ts")+":1:25: Could not resolve \"./gone.svg\"")
}

func TestAMissingToolIsNamedInOneLine(t *testing.T) {
	p := newProject(t, `export { Scene as default } from "three";`)
	goRoot, err := source.Program(p.dir).Go(t.Context(), source.Browser, "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{filepath.Join(goRoot, "bin"): errNoNode, t.TempDir(): source.ErrNoGo} {
		t.Setenv("PATH", path)
		if _, err := p.build(); !errors.Is(err, want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestAFolderIsFoundFromATrimmedPath(t *testing.T) {
	p := newProject(t, "")
	dir, err := source.Program(p.dir).PackageDir(t.Context(), "example.com/tag@v1.2.3/rules")
	if err != nil || !source.Exists(filepath.Join(dir, "rules.go")) {
		t.Errorf("got %q, %v", dir, err)
	}
}

func TestTheCacheKeepsWhatIsUsedAndNothingHalfMade(t *testing.T) {
	c, fills := cache(t.TempDir()), 0
	use := func(inputs string, outcome error) string {
		dir, _ := c.entry("test", []byte(inputs), func(string) error { fills++; return outcome })
		return dir
	}
	use("used", io.ErrUnexpectedEOF)
	used, unused := use("used", nil), use("unused", nil)
	longAgo := time.Now().Add(-keepUnused - time.Hour)
	if err := errors.Join(os.Chtimes(used, longAgo, longAgo), os.Chtimes(unused, longAgo, longAgo)); err != nil {
		t.Fatal(err)
	}
	use("used", nil)
	c.prune()
	if fills != 3 || !source.Exists(used) || source.Exists(unused) {
		t.Errorf("filled %d times, kept the used: %v, kept the unused: %v", fills, source.Exists(used), source.Exists(unused))
	}
}

func TestFilesAreServedWithTheirTypesAndLifetimes(t *testing.T) {
	s := site{}
	s.addPage(indexFile, compress([]byte("front")))
	wasm := "/assets/" + s.addAsset("game.wasm", compress([]byte("code")))
	for _, c := range []struct{ method, address, accepts, header, want string }{
		{"GET", "/", "", "Cache-Control", "no-cache"},
		{"GET", "/", "", "Content-Security-Policy", servedPolicy},
		{"GET", wasm, "", "Cache-Control", "public, max-age=31536000, immutable"},
		{"GET", wasm, "", "Content-Type", "application/wasm"},
		{"GET", wasm, "br, gzip;q=0.5", "Content-Encoding", "gzip"},
		{"GET", wasm, "gzip; q=0", "Content-Encoding", ""},
		{"GET", "/assets/gone.js", "gzip", "Cache-Control", ""},
		{"POST", "/", "", "Allow", "GET, HEAD"},
	} {
		if got := request(s, c.method, c.address, c.accepts).Header().Get(c.header); got != c.want {
			t.Errorf("%s %s accepting %q has %s: %q, want %q", c.method, c.address, c.accepts, c.header, got, c.want)
		}
	}
}

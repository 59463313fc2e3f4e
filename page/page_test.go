//go:build !js

package page_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/page"
)

func TestAPackageThatCannotPlayInABrowserIsRefused(t *testing.T) {
	for main, want := range map[string]string{"../geom": "cli.Main", "../internal/lab/program": "cli.Main", "./nowhere": "nowhere"} {
		if _, err := page.Build(t.Context(), main, swarm.Game()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want a word of %s", main, err, want)
		}
	}
}

func TestASavedPageIsServedAsItWasBuiltWithNoLab(t *testing.T) {
	built, err := page.Build(t.Context(), "../cmd/sametick", swarm.Game())
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "page")
	if err := built.Save(file); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	loaded, err := page.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	get := func(p *page.Page, path string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		p.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		return response
	}
	if html := get(loaded, "/").Body.String(); html != get(built, "/").Body.String() || !strings.Contains(html, `id="lobby"`) || strings.Contains(html, "lab-link") {
		t.Errorf("the page is %s", html)
	}
	if status := get(loaded, "/lab").Code; status != http.StatusNotFound {
		t.Errorf("/lab answers %d", status)
	}
}

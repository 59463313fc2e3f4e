package page

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The browser tests build the lab whole, which is slow under the race detector.
func TestTheLabsProgramCanBeCompiledFromAUsersModule(t *testing.T) {
	p := newProject(t, "")
	if name, err := program(p.dir).goCommand(t.Context(), "list", "-f", "{{.Name}}", labProgram); err != nil || name != "main" {
		t.Errorf("got %q, %v", name, err)
	}
}

func TestWithoutNodeAStaticSiteIsWrittenWithNoLabAndSaysSo(t *testing.T) {
	p := newProject(t, "export default () => 1;")
	goRoot, err := program(p.dir).goCommand(t.Context(), "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(goRoot, "bin"))
	var steps []string
	b, dir := p.builder(), filepath.Join(p.dir, "site")
	b.progress = func(step string) { steps = append(steps, step) }
	if _, err := b.export(t.Context(), p.games(), Static{Dir: dir, Lab: true}); err != nil {
		t.Fatal(err)
	}
	index, _ := os.ReadFile(filepath.Join(dir, indexFile))
	if exists(filepath.Join(dir, labPath)) || strings.Contains(string(index), "lab-link") || !slices.Contains(steps, "Leaving out the lab, since "+errNoNode.Error()) {
		t.Errorf("the site has a lab or a link to one, or the steps do not say why not: %q", steps)
	}
}

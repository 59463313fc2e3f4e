package page

import (
	"slices"
	"testing"

	"github.com/sametick/sametick/internal/source"
)

// The browser tests build the lab whole, which is slow under the race detector.
func TestTheLabsProgramCanBeCompiledFromAUsersModule(t *testing.T) {
	p := newProject(t, "")
	if name, err := source.Program(p.dir).Go(t.Context(), source.Browser, "list", "-f", "{{.Name}}", labProgram); err != nil || name != "main" {
		t.Errorf("got %q, %v", name, err)
	}
}

func TestWithoutNodeAStaticSiteDoesWithoutTheLabAndSaysSo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var steps []string
	b := &builder{
		cache: cache(t.TempDir()), engine: "../..", site: site{}, static: &static{lab: true},
		progress: func(step string) { steps = append(steps, step) },
	}
	link, err := b.offerLab(t.Context(), nil, "")
	if link != "" || err != nil || len(b.site) > 0 || !slices.Contains(steps, "Leaving out the lab, since "+errNoNode.Error()) {
		t.Errorf("the link is %q, the error %v, and the steps %q", link, err, steps)
	}
}

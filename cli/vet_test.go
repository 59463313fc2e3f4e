//go:build !js

package cli

import (
	"strings"
	"testing"
)

func TestVetPrintsEachFindingFromHereAndFails(t *testing.T) {
	t.Chdir("../internal/vet/testdata/allowed")
	got := execute(t.Context(), "vet")
	first := "allowed.go:11:6: time.Now reads the machine's clock: use w.Time() or w.Tick(), which are the same on every machine\n"
	if got.status != exitFailed || !strings.HasPrefix(got.stdout, first) || !strings.HasSuffix(got.stderr, "play: 5 findings\n") {
		t.Errorf("%+v", got)
	}
}

func TestVetNamesWhatItFoundSound(t *testing.T) {
	got := execute(t.Context(), "vet ../internal/swarm")
	if got.status != 0 || got.stdout != "Found nothing that breaks prediction in github.com/sametick/sametick/internal/swarm\n" {
		t.Errorf("%+v", got)
	}
}

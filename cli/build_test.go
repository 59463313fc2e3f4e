//go:build !js

package cli

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/page"
)

func TestBuildPassesOnEachICEServerAndSaysWhatItWrote(t *testing.T) {
	var stdout, stderr bytes.Buffer
	e := testEnv(t.Context(), &stdout, &stderr)
	e.exportPage = func(_ context.Context, _ []*sametick.Game, to page.Static, step func(string)) (page.Written, error) {
		step(fmt.Sprint(to))
		return page.Written{Files: 9, Bytes: 2_340_000}, nil
	}
	status := e.run("play", strings.Fields("build --static out --ice stun:a.example --ice turn:ada:p,w@b.example"))
	want := outcome{stdout: "Wrote 9 files, 2.3 MB, to out\n", stderr: "{out [{stun:a.example  } {turn:b.example ada p,w}] true}…\n"}
	if got := (outcome{status, stdout.String(), stderr.String()}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

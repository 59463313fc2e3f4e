package admin

import (
	"io"
	"net/http"
	"runtime/pprof"
	"testing"

	"github.com/sametick/sametick/internal/lobby"
)

func TestProfilesAreServedWhereTheToolLooksForThem(t *testing.T) {
	const gzip = "\x1f\x8b"
	d := newDesk(t, lobby.Config{})
	for path, mention := range map[string]string{
		"": "heap", "heap?gc=1": gzip, "profile?seconds=0.01": gzip, "trace?seconds=0.01": "trace", "goroutine?debug=2": "TestProfilesAreServed",
	} {
		d.expect(d.ask("GET /debug/pprof/"+path, ""), http.StatusOK, mention)
	}
	for _, seconds := range []string{"0", "-1", "301", "NaN", "soon"} {
		d.expect(d.ask("GET /debug/pprof/profile?seconds="+seconds, ""), http.StatusBadRequest, "at most 300")
	}
	d.expect(d.ask("GET /debug/pprof/heap?seconds=5", ""), http.StatusBadRequest, "diff_base")
	d.expect(d.ask("GET /debug/pprof/cmdline", ""), http.StatusNotFound, "no profile")

	if pprof.StartCPUProfile(io.Discard) == nil { // It fails if the test itself is being profiled.
		defer pprof.StopCPUProfile()
	}
	d.expect(d.ask("GET /debug/pprof/profile", ""), http.StatusConflict, "wait for the other")
}

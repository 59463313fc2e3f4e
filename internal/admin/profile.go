package admin

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"strings"
	"time"
)

// These paths are what `go tool pprof` expects. net/http/pprof is not used, since importing it puts them on
// the default mux, and since it shows the command line, which may hold a secret.

// maxProfile bounds how long one request can slow the server.
const maxProfile = 5 * time.Minute

// A recording is a profile that is taken over some time.
type recording struct {
	start   func(io.Writer) error
	stop    func()
	seconds string // unless the request says
}

var recordings = map[string]recording{
	"profile": {pprof.StartCPUProfile, pprof.StopCPUProfile, "30"},
	"trace":   {trace.Start, trace.Stop, "1"},
}

func listProfiles(w http.ResponseWriter, _ *http.Request) {
	var list strings.Builder
	list.WriteString("profile?seconds=30\ntrace?seconds=1\n")
	for _, p := range pprof.Profiles() {
		fmt.Fprintln(&list, p.Name())
	}
	writeText(w, list.String())
}

func profile(w http.ResponseWriter, r *http.Request) {
	name, query := r.PathValue("name"), r.URL.Query()
	w.Header().Set("Content-Type", "application/octet-stream")
	if over, timed := recordings[name]; timed {
		over.record(w, r)
		return
	}
	p := pprof.Lookup(name)
	switch {
	case p == nil:
		refuse(w, http.StatusNotFound, "not_found", "there is no profile named %.40q: GET /debug/pprof/ lists them", name)
		return
	case query.Has("seconds"):
		refuse(w, http.StatusBadRequest, "bad_request", "%s is of one moment: take two, and compare them with go tool pprof -diff_base", name)
		return
	case query.Get("gc") == "1":
		runtime.GC()
	}
	debug, _ := strconv.Atoi(query.Get("debug")) // Anything but a number asks for the binary form.
	if debug != 0 {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	}
	_ = p.WriteTo(w, debug) // It fails only if the asker has gone.
}

func (over recording) record(w http.ResponseWriter, r *http.Request) {
	seconds, err := strconv.ParseFloat(cmp.Or(r.URL.Query().Get("seconds"), over.seconds), 64)
	if inRange := seconds > 0 && seconds <= maxProfile.Seconds(); err != nil || !inRange {
		refuse(w, http.StatusBadRequest, "bad_request", "seconds must be a number above 0 and at most %v", maxProfile.Seconds())
		return
	}
	if err := over.start(w); err != nil {
		refuse(w, http.StatusConflict, "profiling", "%v: wait for the other to end", err)
		return
	}
	defer over.stop()
	select {
	case <-time.After(time.Duration(seconds * float64(time.Second))):
	case <-r.Context().Done():
	}
}

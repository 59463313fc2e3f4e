//go:build !js

package cli

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// heldBodyLimit is the time that a request which waited for the server to start gets to send its body.
const heldBodyLimit = 10 * time.Second

// A door answers health checks from the moment that the port is open. Other requests wait until there is a lobby.
type door struct {
	opened chan struct{} // closed once the rest is set
	inside http.Handler
	ready  func() bool
	prefix string
}

func newDoor() *door { return &door{opened: make(chan struct{})} }

// open lets requests in. Those that begin with the prefix lose it: a proxy may have taken it off, but WebTransport passes no proxy.
func (d *door) open(inside http.Handler, ready func() bool, prefix string) {
	d.inside, d.ready, d.prefix = inside, ready, prefix
	close(d.opened)
}

func (d *door) isOpen() bool {
	select {
	case <-d.opened:
		return true
	default:
		return false
	}
}

func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if d.answerCheck(w, r.URL.Path) || !d.await(r.Context(), w) {
		return
	}
	switch path, prefixed := strings.CutPrefix(r.URL.Path, d.prefix); {
	case d.prefix == "" || !prefixed || path != "" && path[0] != '/':
		d.inside.ServeHTTP(w, r)
	case path == "": // The page names its files by relative addresses.
		address := *r.URL
		address.Path, address.RawPath = d.prefix+"/", ""
		http.Redirect(w, r, address.RequestURI(), http.StatusFound)
	case !d.answerCheck(w, path):
		http.StripPrefix(d.prefix, d.inside).ServeHTTP(w, r)
	}
}

func (d *door) await(request context.Context, w http.ResponseWriter) bool {
	if d.isOpen() {
		return true
	}
	select {
	case <-d.opened:
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(heldBodyLimit)) // At worst the old one stands.
		return true
	case <-request.Done():
		return false
	}
}

// answerCheck comes before the host guard and the limits, since a probe uses any name and must not be starved. It tells nothing else.
func (d *door) answerCheck(w http.ResponseWriter, path string) (answered bool) {
	status, state := http.StatusOK, "ok"
	switch {
	case path == "/healthz":
	case path != "/readyz":
		return false
	case !d.isOpen():
		status, state = http.StatusServiceUnavailable, "starting"
	case !d.ready():
		status, state = http.StatusServiceUnavailable, "stopping"
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	fmt.Fprintln(w, state)
	return true
}

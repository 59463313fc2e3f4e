package dev

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strconv"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/evanw/esbuild/pkg/api"
)

var (
	//go:embed page/reload.ts
	reloadSource string
	//go:embed page/reload.css
	reloadStyle string
	//go:embed page/waiting.html
	waitingPage []byte
)

// A status is what pages are told. page/reload.ts is its other half.
type status struct {
	// Version changes whenever pages must be loaded again. It is empty while nothing is served.
	Version string `json:"version"`
	Busy    bool   `json:"busy"`
	Failure string `json:"failure"`
}

// A front is the port that stays open. It passes requests to the newest child, and adds a script to its page.
type front struct {
	script []byte

	mu      sync.Mutex
	status  status
	target  *url.URL      // nil while there is no child
	holding bool          // one child is giving way to the next, and requests wait
	changed chan struct{} // closed at the next change of any of these
}

func newFront() (*front, error) {
	script := api.Transform(reloadSource, api.TransformOptions{Loader: api.LoaderTS})
	if len(script.Errors) > 0 {
		return nil, fmt.Errorf("the script that reloads pages: %s", script.Errors[0].Text)
	}
	return &front{script: script.Code, changed: make(chan struct{})}, nil
}

func (f *front) change(apply func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	apply()
	close(f.changed)
	f.changed = make(chan struct{})
}

func (f *front) setBusy() { f.change(func() { f.status.Busy = true }) }

func (f *front) setFailure(text string) {
	f.change(func() { f.status.Busy, f.status.Failure = false, text })
}

func (f *front) hold() { f.change(func() { f.holding = true }) }

func (f *front) route(to *url.URL, version string) {
	f.change(func() { f.target, f.holding, f.status.Version, f.status.Failure = to, false, version, "" })
}

// await returns how things stand once that suits, or false if ctx is done first.
func (f *front) await(ctx context.Context, suits func() bool) (status, *url.URL, bool) {
	for {
		f.mu.Lock()
		now, target, changed, ready := f.status, f.target, f.changed, suits()
		f.mu.Unlock()
		if ready {
			return now, target, true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return now, nil, false
		}
	}
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/dev/reload.js":
		send(w, "text/javascript", f.script)
	case "/dev/reload.css":
		send(w, "text/css", []byte(reloadStyle))
	case "/dev/status":
		f.tell(w, r)
	default:
		f.pass(w, r)
	}
}

func send(w http.ResponseWriter, kind string, content []byte) {
	w.Header().Set("Content-Type", kind+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(content) // If the page has gone, there is nobody to tell.
}

// tell uses a WebSocket, since a browser allows all its tabs only six other connections to a port. Another site's page is refused.
func (f *front) tell(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer socket.CloseNow()
	ctx := socket.CloseRead(r.Context())
	var told *status
	for {
		now, _, open := f.await(ctx, func() bool { return told == nil || f.status != *told })
		if !open || wsjson.Write(ctx, socket, now) != nil {
			return
		}
		told = &now
	}
}

func (f *front) pass(w http.ResponseWriter, r *http.Request) {
	now, target, open := f.await(r.Context(), func() bool { return !f.holding })
	isPage := r.URL.Path == "/" || r.URL.Path == "/index.html"
	switch {
	case !open:
	case target == nil && isPage:
		send(w, "text/html", withScript(waitingPage, ""))
	case target == nil:
		http.Error(w, "the game has not been built yet", http.StatusServiceUnavailable)
	default:
		proxy := &httputil.ReverseProxy{
			Rewrite: func(p *httputil.ProxyRequest) {
				p.SetURL(target)
				if p.Out.Host = r.Host; isPage { // The lobby compares the host with a page's origin.
					p.Out.Header.Set("Accept-Encoding", "identity")
				}
			},
			// A child is killed without warning, so this is no news for the log.
			ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
			ErrorLog:     log.New(io.Discard, "", 0),
		}
		if isPage {
			proxy.ModifyResponse = func(response *http.Response) error { return addScript(response, now.Version) }
		}
		proxy.ServeHTTP(w, r)
	}
}

func addScript(response *http.Response, version string) error {
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	page = withScript(page, version)
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(page)), int64(len(page))
	response.Header.Set("Content-Length", strconv.Itoa(len(page)))
	return err
}

func withScript(page []byte, version string) []byte {
	tags := `<link rel="stylesheet" href="/dev/reload.css"><script type="module" src="/dev/reload.js?version=` + version + `"></script></head>`
	return bytes.Replace(page, []byte("</head>"), []byte(tags), 1)
}

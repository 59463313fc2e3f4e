package lobby

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"
)

// ServeHTTP answers a request for a path under /api/, or for one of Config.Page's.
func (l *Lobby) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	handler, allowed := l.routes, requestPace
	if l.page != nil && !strings.HasPrefix(r.URL.Path, "/api/") {
		handler, allowed = l.page, filePace // Any site may link to the page.
	} else if fromAnotherSite(r) {
		l.writeError(w, errCrossOrigin) // This comes first, so that such a page cannot spend its visitor's allowance.
		return
	}
	err := l.addresses.spend(r, allowed)
	if l.ctx.Err() != nil {
		err = errStopping
	}
	if err != nil {
		l.writeError(w, err)
		return
	}
	handler.ServeHTTP(w, r)
}

// fromAnotherSite goes by headers that a browser lets no page set. Other programs send
// neither. Schemes are not compared, since a page on http opens WebTransport on https.
func fromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		page, err := url.Parse(origin)
		return err != nil || page.Host == "" || !strings.EqualFold(page.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site == "cross-site" || site == "same-site"
}

// acceptSocket opens one of the lobby's own WebSockets, and calls flooded if its peer
// goes over controlPace. On an error it has answered the request.
func acceptSocket(w http.ResponseWriter, r *http.Request, flooded func()) (*websocket.Conn, error) {
	controls := controlPace.allowance()
	count := func(context.Context, []byte) bool {
		allowed := controls.limiter.Allow()
		if !allowed {
			flooded()
		}
		return allowed
	}
	return websocket.Accept(w, r, &websocket.AcceptOptions{
		OnPingReceived: count,
		OnPongReceived: func(ctx context.Context, data []byte) { count(ctx, data) },
	})
}

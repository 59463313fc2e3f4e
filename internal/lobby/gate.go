package lobby

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
)

// ServeHTTP answers a request for a path under /api/, or for one of Config.Page's.
func (l *Lobby) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r = l.asAddressed(r)
	handler, allowed := l.routes, requestPace
	switch {
	case l.page != nil && !strings.HasPrefix(r.URL.Path, "/api/"):
		if handler, allowed = l.page, filePace; l.node != nil { // Any site may link to the page.
			r = r.WithContext(api.InCluster(r.Context()))
		}
	case !fromAnotherSite(r):
	case l.node != nil && bearsNoCookies(r):
		r = openToOthers(w, r)
		if r.Method == http.MethodOptions {
			handler = http.HandlerFunc(answerPreflight)
		}
	default:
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

// asAddressed mends what a proxy or a mount may have done to a request. Each transport compares Origin with Host, which
// nginx by default replaces, so a page at the public URL gets its Host back. http.StripPrefix may have taken the first slash.
func (l *Lobby) asAddressed(r *http.Request) *http.Request {
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	ours := host != "" && !strings.Contains(host, "/") && strings.HasPrefix(l.address+"/", origin+"/")
	if !ours && strings.HasPrefix(r.URL.Path, "/") {
		return r
	}
	r = r.Clone(r.Context())
	if ours {
		r.Host = host
	}
	r.URL.Path = "/" + strings.TrimPrefix(r.URL.Path, "/")
	return r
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

// bearsNoCookies reports whether a request from another site is one on which a browser's cookies can have no
// effect. Only a POST reads them. One with JSON needs leave first, and leave that is for any site is never for cookies.
func bearsNoCookies(r *http.Request) bool {
	return r.Method != http.MethodPost || r.Header.Get("Content-Type") == "application/json"
}

// openToOthers lets any site's page make a request. The page of a cluster's player came from any
// of its servers, or from one that is long gone, or through a load balancer that none of them knows of.
func openToOthers(w http.ResponseWriter, r *http.Request) *http.Request {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	r = r.Clone(r.Context())
	r.Header.Del("Origin") // Both transports would check it again.
	return r
}

func answerPreflight(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
	w.Header().Set("Access-Control-Max-Age", "7200")
	w.WriteHeader(http.StatusNoContent)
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

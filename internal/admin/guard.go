package admin

import (
	"net/http"
	"net/url"

	"github.com/sametick/sametick/internal/api"
)

// privateEndings are those under which nobody can register a name in public DNS.
var privateEndings = []string{".localhost", ".local", ".internal", ".svc"}

// guard keeps out the pages that an operator's browser has open, which can reach a private port. Such a
// page either asks from its own origin, or has its own name pointed at this machine so as to pass for this one.
func guard(hosts []string, next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		// The library lets any page make a GET, and here one can start a profile.
		asPost := &http.Request{Method: http.MethodPost, URL: r.URL, Host: r.Host, Header: r.Header}
		switch host := (&url.URL{Host: r.Host}).Hostname(); {
		case !api.OwnHost(host, hosts, privateEndings...):
			refuse(w, http.StatusForbidden, "unknown_host", "the admin port does not answer to the name %.253q: use its address, or add that name with --host", host)
		case origins.Check(asPost) != nil:
			refuse(w, http.StatusForbidden, "cross_origin", "a page may not use the admin port: use curl, or type its address")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

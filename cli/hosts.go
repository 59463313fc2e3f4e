//go:build !js

package cli

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/sametick/sametick/internal/api"
)

// hostNames are the names in public DNS that a server answers to. Any other may belong to a
// site that has pointed it at this machine, so that its page passes for one of this origin.
type hostNames []string

func (names hostNames) check() error {
	for _, name := range names {
		if name == "" || strings.ContainsAny(name, ":/* ") {
			return fmt.Errorf("--host cannot be %q: write one name with no scheme or port, such as play.example.org", name)
		}
	}
	return nil
}

// allow also passes what no stranger can register: addresses, and names that are local to a machine or a network.
func (names hostNames) allow(host string) bool {
	return api.OwnHost(host, names, ".localhost", ".local")
}

// guard also passes the names that the server has a certificate for.
func (names hostNames) guard(next http.Handler, certified func(host string) bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host := (&url.URL{Host: r.Host}).Hostname(); !names.allow(host) && !certified(host) {
			http.Error(w, fmt.Sprintf("this server does not answer to the name %.253q: use its address, or start it with --host and that name", host),
				http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

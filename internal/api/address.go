package api

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// ParsePublicURL takes an http or https address that has a host, may have a port and a path, and has nothing else.
func ParsePublicURL(text string) (u *url.URL, ok bool) {
	u, err := url.Parse(text)
	return u, err == nil && u.Hostname() != "" && (u.Scheme == "http" || u.Scheme == "https") && u.User == nil && !strings.ContainsAny(text, "?#")
}

// OwnHost reports whether a request's host is one of some names, or else one that no stranger can register
// and point at this machine: an address, a name without a dot, or a name with one of the private endings.
func OwnHost(host string, names []string, privateEndings ...string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	host = plainHost(host)
	dot := strings.LastIndex(host, ".")
	return dot < 0 || slices.Contains(privateEndings, host[dot:]) || slices.ContainsFunc(names, func(name string) bool { return plainHost(name) == host })
}

func plainHost(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }

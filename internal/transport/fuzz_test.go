package transport

import (
	"strings"
	"testing"
)

// FuzzForwardedFor checks that nothing a player sends can change the address that its proxy adds.
func FuzzForwardedFor(f *testing.F) {
	for _, seed := range []string{"", "10.0.0.1", "198.51.100.9, [::1]:80\nfe80::1%eth0,,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sent string) {
		if got := someProxies.player(strings.Split(sent, "\n")); got.Is4In6() || got.Zone() != "" {
			t.Fatalf("%q gives %v, which has another spelling", sent, got)
		}
		if got := someProxies.player(strings.Split(sent+", 192.0.2.1, 10.0.0.2", "\n")); got.String() != "192.0.2.1" {
			t.Fatalf("%q passes for %v", sent, got)
		}
	})
}

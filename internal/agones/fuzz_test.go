package agones

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzGameServer(f *testing.F) {
	for _, answer := range []string{onGKE, onEKS, onIPv6, bare} {
		f.Add(answer)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		var g GameServer
		if json.Unmarshal([]byte(answer), &g) != nil {
			return
		}
		url, err := g.URL("https://{dashed-ip}.example.org:{port}")
		if err == nil && (strings.Count(url, ".") != 2 || strings.Count(url, ":") != 2) {
			t.Errorf("%s is not under the wildcard", url)
		}
	})
}

//go:build !js

package cli

import (
	"net/http"
	"testing"
)

func TestServerAnswersOnlyToNamesThatNoStrangerCanPointAtIt(t *testing.T) {
	url, _ := startServer(t, "--host", "Play.example.org", "--host", "other.example.org")
	const ok, refused = http.StatusOK, http.StatusForbidden
	for host, want := range map[string]int{
		"127.0.0.1:8080": ok, "[::1]:8080": ok, "192.168.1.20": ok, "localhost:8080": ok, "game.localhost": ok, "desk": ok,
		"desk.local:8080": ok, "play.example.org": ok, "PLAY.example.org.:443": ok, "other.example.org": ok,
		"rebound.example:8080": refused, "localhost.rebound.example": refused, "127.0.0.1.rebound.example": refused,
		"x.play.example.org": refused, "rebound.example.": refused,
	} {
		for _, path := range []string{"/", "/api/games"} {
			// The name is only in the header: the request goes to the server on loopback.
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url+path, nil)
			request.Host = host
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			if _ = response.Body.Close(); response.StatusCode != want {
				t.Errorf("%s%s got %d, want %d", host, path, response.StatusCode, want)
			}
		}
	}
}

package lobby

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobbytest"
)

func TestThePageAtThePublicURLIsLetInWhateverHostItsProxySends(t *testing.T) {
	l, err := New(Config{Games: []*sametick.Game{lobbytest.Game()}, PublicURL: "https://Play.example.org:443/games/"})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	for origin, want := range map[string]int{
		"https://play.example.org": http.StatusOK, "http://127.0.0.1:8080": http.StatusOK,
		"https://play.example": http.StatusForbidden, "https://play.example.org.example": http.StatusForbidden, "https://": http.StatusForbidden,
		"http://play.example.org": http.StatusForbidden, "https://play.example.org:8443": http.StatusForbidden,
	} {
		for _, prefix := range []string{"/games", "/games/"} {
			request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://127.0.0.1:8080/games/api/games", nil), httptest.NewRecorder()
			request.Header.Set("Origin", origin)
			if http.StripPrefix(prefix, l).ServeHTTP(response, request); response.Code != want {
				t.Errorf("a page of %s got %d under %s, want %d", origin, response.Code, prefix, want)
			}
		}
	}
}

//go:build !js

package page_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/page"
)

// The page is a handler, to be given to a lobby as its Config.Page. The program in examples/embed does that.
func ExampleBuild() {
	ctx := context.Background()
	built, err := page.Build(ctx, "github.com/sametick/sametick/cmd/sametick", arena.Game())
	if err != nil {
		panic(err)
	}

	response := httptest.NewRecorder()
	built.ServeHTTP(response, httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil))
	fmt.Println(response.Code, response.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}

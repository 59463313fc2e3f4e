package login_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/login"
	"github.com/sametick/sametick/remote"
)

// A lobby gives names only to those who bring a token from the studio's login.
func Example() {
	const secret = "5f0c6d1e9a7b48c3b2e4f8a1d7c09e36"
	ctx := context.Background()
	verifier, err := login.New(ctx, login.Config{Secret: secret, Audience: "tag"})
	if err != nil {
		panic(err)
	}
	rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{sametick.NewGame("tag")}, Authenticate: verifier.Authenticate})
	if err != nil {
		panic(err)
	}
	defer rooms.Close()
	site := httptest.NewServer(rooms)
	defer site.Close()

	// The login does this once it knows who the player is.
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{
		"sub": "user-1815", "name": "Ada", "aud": "tag", "exp": time.Now().Add(time.Hour).Unix(),
	}).SignedString([]byte(secret))
	if err != nil {
		panic(err)
	}

	guest, err := remote.SignIn(ctx, site.URL, "", token)
	if err != nil {
		panic(err)
	}
	fmt.Println(guest.Name())
	_, err = remote.Enter(ctx, site.URL, "Bob")
	fmt.Println(err)
	// Output:
	// Ada
	// this server takes no guests: sign in first
}

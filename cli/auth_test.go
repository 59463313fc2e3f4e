//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

const authSecret = "0123456789abcdef0123456789abcdef"

func TestAMistakeInTheLoginFlagsNeverLeavesAServerOpen(t *testing.T) {
	for flags, mention := range map[string]string{
		"--auth-audience game":                          "--auth-audience needs --auth-jwks or --auth-secret",
		"--auth-issuer studio":                          "--auth-issuer needs",
		"--auth-once":                                   "--auth-once needs",
		"--auth-login /login":                           "--auth-login needs",
		"--auth-secret " + authSecret:                   "--auth-secret needs --auth-audience",
		"--auth-audience game --auth-secret hunter2":    "--auth-secret: a secret of 7 bytes",
		"--auth-audience game --auth-jwks missing.json": "--auth-jwks: open missing.json",
		"--auth-audience game --auth-jwks keys.json --auth-secret " + authSecret:      "cannot both",
		"--auth-audience game --auth-login login.example --auth-secret " + authSecret: "--auth-login: a login cannot be at",
	} {
		execute(t.Context(), "--addr 127.0.0.1:0 "+flags).assertOneLine(t, exitFailed, mention)
	}
}

func TestBotsSignInToAServerThatTakesNoGuestsAndNoTokenIsLogged(t *testing.T) {
	const flags = " --auth-audience game --auth-issuer studio --auth-secret " + authSecret
	url, interrupt := startServer(t, strings.Fields("--auth-once"+flags)...)
	bots := "bots --players 2 --seconds 0.05 --json --url " + url
	execute(t.Context(), bots+flags).figures(t)
	execute(t.Context(), bots).assertOneLine(t, exitFailed, "takes no guests", "--auth-tokens")
	execute(t.Context(), bots+" --auth-secret "+authSecret).assertOneLine(t, exitFailed, "needs --auth-audience")
	execute(t.Context(), bots+flags+"!").assertOneLine(t, exitFailed, "signature is wrong")

	studio := botLogins{AuthSecret: authSecret, AuthAudience: "game", AuthIssuer: "studio"}
	tokens, file := []string{must(studio.sign("ada"))(t), must(studio.sign("bob"))(t)}, filepath.Join(t.TempDir(), "tokens")
	if err := os.WriteFile(file, []byte("\uFEFF"+strings.Join(tokens, "\r\n")+"\r\n\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	execute(t.Context(), bots+" --rooms 2 --auth-tokens "+file).assertOneLine(t, exitFailed, "2 of 4 bots")
	execute(t.Context(), bots+" --auth-tokens "+file+"s").assertOneLine(t, exitFailed, "a JWT on each line")
	execute(t.Context(), bots+" --auth-tokens "+file).figures(t)
	if _, err := remote.SignIn(t.Context(), url, "Mallory", tokens[0]); lobbytest.Code(err) != "login_used" {
		t.Errorf("a replayed token got %v", err)
	}
	if logged := interrupt().stderr; strings.Contains(logged, "eyJ") || strings.Contains(logged, authSecret) {
		t.Errorf("the log is %s", logged)
	}
}

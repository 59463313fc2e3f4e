//go:build !js

//go:debug x509usefallbackroots=1

package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/certtest"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/remote"
)

// playOverBoth has two players meet in a room, one on each transport.
func playOverBoth(t *testing.T, url string) (players []*lobbytest.Player) {
	t.Helper()
	for _, transport := range []remote.Transport{remote.WebSocket, remote.WebTransport} {
		p := lobbytest.Enter(t, url, string(transport))
		if _, err := p.QuickPlay(t.Context(), "dots"); err != nil {
			t.Fatal(err)
		}
		p.Plays(lobbytest.Game(), transport)
		players = append(players, p)
	}
	return players
}

func TestOverTLSPlayGoesOnThroughARenewalAndTheLogIsJSONWithNoSecrets(t *testing.T) {
	dir := t.TempDir()
	certFile, keyFile := certtest.Issue("*.first.example").Write(t, dir)
	url, interrupt := startServer(t, "--tls-cert", certFile, "--tls-key", keyFile, "--public-url", "https://public.example",
		"--log-format", "json", "--log-level", "debug")
	fresh := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	answers := func(want map[string]string) {
		t.Helper()
		for host, status := range want {
			if got := fetch(t, fresh, "GET", url, "", "Host", host); !strings.HasPrefix(got, status) {
				t.Errorf("%s got %q, want %s", host, got, status)
			}
		}
	}
	players := playOverBoth(t, url)
	answers(map[string]string{"eu.first.example": "200", "public.example": "200", "second.example": "403"})
	certtest.Issue("second.example").Write(t, dir)
	answers(map[string]string{"eu.first.example": "403", "public.example": "200", "second.example": "200"})
	for _, p := range players {
		for before := p.Sees().Snapshots; p.Sees().Snapshots < before+3 && p.Sees().Drops == 0; {
			time.Sleep(10 * time.Millisecond)
		}
		if p.Sees().Drops > 0 {
			t.Error("a player was dropped")
		}
	}

	v := &visitor{t: t, client: fresh, url: url, headers: []string{"X-Forwarded-For", "192.0.2.1"}}
	v.post("names", `{"name":"Ada"}`)
	v.play()
	fetch(t, fresh, "GET", strings.Replace(url, "https", "http", 1)+"/api/play?ticket="+v.secrets[1], "")
	log, messages := interrupt().stderr, ""
	v.assertUntold(log)
	for line := range strings.Lines(log) {
		var record struct{ Level, Msg string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Errorf("%q is not JSON", line)
		}
		messages += record.Level + " " + record.Msg + "\n"
	}
	for want, times := range map[string]int{
		"INFO Building\n": 1, "INFO listening": 1, "INFO reloaded the certificate": 1, "WARN a proxy seems": 1, "INFO stopping": 1,
	} {
		if strings.Count(messages, want) != times {
			t.Errorf("want %q %d times in:\n%s", want, times, messages)
		}
	}
}

func TestWithJSONAFailureIsOneRecordAndALevelHidesWhatIsBelowIt(t *testing.T) {
	t.Setenv("SAMETICK_LOG_FORMAT", "json")
	for _, args := range []string{"--addr 8080", "--addr 127.0.0.1:0 --log-level loud", "serve --port 80"} {
		var record struct{ Level, Msg string }
		if o := execute(t.Context(), args); json.Unmarshal([]byte(o.stderr), &record) != nil || record.Level != "ERROR" || o.status == 0 {
			t.Errorf("%s gave %+v", args, o)
		}
	}
	_, interrupt := startServer(t, "--log-level", "warn")
	if o := interrupt(); o != (outcome{}) {
		t.Errorf("got %+v", o)
	}
}

func TestMistakesAtTheEdgeSayWhatToDo(t *testing.T) {
	certFile, _ := certtest.Issue().Write(t, t.TempDir())
	_, otherKey := certtest.Issue().Write(t, t.TempDir())
	for args, want := range map[string]string{
		"--tls-cert " + certFile + " --tls-key " + otherKey: "its own key",
		"--tls-cert " + certFile + " --tls-key nowhere":     "nowhere: no such file",
		"--public-url play.example.org":                     "https://HOST",
		"--public-url https://play.example.org:99999":       "https://HOST",
		"--public-url https://play.example.org/api":         "one of the server's own",
		"--trusted-proxy 10.0.0.0/33":                       "such as 127.0.0.1 or 10.0.0.0/8",
		"--udp-addr 443":                                    "such as :443",
		"--record-limit 1GB":                                "needs --record",
	} {
		execute(t.Context(), "--addr 127.0.0.1:0 "+args).assertOneLine(t, exitFailed, want)
	}
}

func TestACarriedPageIsServedWithoutBuildingAndTheLabCanBeLeftOut(t *testing.T) {
	siteOf := func(files ...string) http.Handler { // a name, and then its text
		var parcel page.Parcel
		listed := map[string]map[string][]byte{}
		for pair := range slices.Chunk(files, 2) {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write([]byte(pair[1]))
			_ = w.Close()
			listed[pair[0]] = map[string][]byte{"Content": packed.Bytes()}
		}
		text, _ := json.Marshal(listed)
		_ = json.Unmarshal(text, &parcel.Files)
		site, _ := parcel.Open()
		return site
	}
	lobby := siteOf("index.html", "with a link", "no-lab.html", "with none", "lab", "wait")
	withLab, without := page.Whole{Page: lobby, Lab: siteOf("lab", "the lab")}, page.Whole{Page: lobby}
	for _, c := range []struct {
		carried page.Whole
		flags   []string
		want    string
	}{
		{withLab, nil, "200 with a link, 200 the lab"},
		{withLab, []string{"--no-lab"}, "200 with none, 404 404 page not found"},
		{without, nil, "200 with none, 404 404 page not found"},
	} {
		url, interrupt := startWith(t, func(e *env) { e.carriedPage = string(c.carried.Pack()) }, c.flags...)
		got := fetch(t, http.DefaultClient, "GET", url, "") + ", " + fetch(t, http.DefaultClient, "GET", url+"/lab", "")
		if log := interrupt().stderr; got != c.want || strings.Contains(log, "Building") {
			t.Errorf("%v gave %q, and logged %s", c.flags, got, log)
		}
	}
}

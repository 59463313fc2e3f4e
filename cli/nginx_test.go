//go:build linux

package cli

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/certtest"
)

// startNginx runs deploy/nginx.conf, with its ports and paths replaced, and then whatever else is given in pairs.
// Stop returns all that it logged.
func startNginx(t *testing.T, front, back string, changes ...string) (stop func() string) {
	t.Helper()
	program, err := exec.LookPath("nginx")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/nginx"); err != nil {
			t.Fatal("this test needs nginx: install it, as scripts/test does")
		}
	}
	dir, site := t.TempDir(), string(must(os.ReadFile("../deploy/nginx.conf"))(t))
	certtest.Issue().Write(t, dir)
	changes = append(changes, "listen 443", "listen "+front, "listen 80", "listen "+freeAddress(t), "server 127.0.0.1:8080", "server "+back,
		"/etc/letsencrypt/live/play.example.org", dir, "/var/log/nginx", dir)
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(site, changes[i]) {
			t.Fatalf("the file has no %q", changes[i])
		}
		site = strings.ReplaceAll(site, changes[i], changes[i+1])
	}
	// This stands for the system's own nginx.conf, whose logs must get nothing either.
	const outer = `daemon off; master_process off; pid nginx.pid; error_log outer.log; events {}
		http { access_log outer.log; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	`
	config := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(config, []byte(outer+site+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-c", config, "-e", "outer.log")
	nginx.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := nginx.Start(); err != nil {
		t.Fatal(err)
	}
	ended := inBackground(func() { _ = nginx.Wait() })
	t.Cleanup(func() { <-ended })
	stop = func() (logs string) {
		_ = nginx.Process.Signal(syscall.SIGTERM) // It may have ended already.
		<-ended
		for _, name := range must(filepath.Glob(filepath.Join(dir, "*.log")))(t) {
			logs += string(must(os.ReadFile(name))(t))
		}
		return logs
	}
	for client := from(t, "127.0.0.1"); strings.Contains(fetch(t, client, "GET", "https://"+front, ""), "connection refused"); {
		select {
		case <-ended:
			t.Fatalf("nginx did not start: %s", stop())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return stop
}

// from returns a client that has one of this machine's loopback addresses.
func from(t *testing.T, address string) *http.Client {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
	client := &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}
	t.Cleanup(client.CloseIdleConnections)
	return client
}

func TestBehindNginxPlayersPlayAreToldApartAndLeaveNoSecretsInItsLogs(t *testing.T) {
	for name, c := range map[string]struct {
		path    string
		changes []string
	}{
		"as shipped":   {},
		"under a path": {"/play", []string{"location / {", "location /play/ {"}},
		"under a path that nginx takes off, with its default Host": {"/play", []string{
			"location / {", "location /play/ {", "http://sametick;", "http://sametick/;", "proxy_set_header Host", "#",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			front := freeAddress(t)
			public := "https://" + front + c.path
			back, interrupt := startServer(t, "--udp-addr", front, "--trusted-proxy", "127.0.0.1", "--public-url", public)
			stopNginx := startNginx(t, front, strings.TrimPrefix(back, "http://"), c.changes...)
			if got := fetch(t, from(t, "127.0.0.1"), "GET", public, ""); got != "200 the page" {
				t.Errorf("the page is %q", got)
			}
			t.Run("play", func(t *testing.T) { playOverBoth(t, public) })

			enter := func(name, address string, headers ...string) *visitor {
				v := &visitor{t: t, client: from(t, address), url: public, headers: append(headers, "Origin", "https://"+front)}
				if answer := v.post("names", `{"name":"`+name+`"}`); !strings.HasPrefix(answer, "200") {
					t.Fatal(answer)
				}
				return v
			}
			owner := enter("Ada", "127.0.0.2")
			room := owner.play()
			join := "rooms/" + room + "/join"
			enter("Bob", "127.0.0.3").post(join, "")
			owner.post("kick", `{"name":"Bob"}`)
			if got := enter("Bob again", "127.0.0.3", "X-Forwarded-For", "192.0.2.1").post(join, ""); !strings.Contains(got, `"kicked"`) {
				t.Errorf("under another name, and claiming another address, he got %s", got)
			}
			if got := enter("Cy", "127.0.0.4").post(join, ""); !strings.HasPrefix(got, "200") {
				t.Errorf("someone else got %s", got)
			}
			if got := fetch(t, owner.client, "GET", public+"/api/games", "", "Origin", "https://elsewhere.example"); !strings.Contains(got, "--public-url") {
				t.Errorf("another site's page got %s", got)
			}

			owner.assertUntold(interrupt().stderr)
			if got := fetch(t, owner.client, "GET", public+"/api/play?ticket="+owner.secrets[1], ""); !strings.HasPrefix(got, "502") {
				t.Errorf("with the server gone, nginx said %s", got)
			}
			logs := stopNginx()
			owner.secrets = append(owner.secrets, room)
			if owner.assertUntold(logs); !strings.Contains(logs, `/api/play" 101`) || !strings.Contains(logs, "/api/rooms/-/join") {
				t.Errorf("nginx did not log the requests:\n%s", logs)
			}
		})
	}
}

package page

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A slowLab is a server's page, whose lab takes ten seconds to build.
type slowLab struct {
	http.Handler
	stop    func()
	builds  int
	failure error
	log     bytes.Buffer
	script  string
}

func newSlowLab(t *testing.T) *slowLab {
	t.Helper()
	lobby, lab := site{}, site{}
	lobby.addPage(indexFile, compress([]byte("lobby")))
	lobby.addPage(labPath, compress([]byte("wait")))
	lab.addPage(labPath, compress([]byte("lab")))
	s := &slowLab{script: "/assets/" + lab.addAsset("lab.js", compress([]byte("script")))}
	s.Handler, s.stop = WithLab(t.Context(), lobby, func(ctx context.Context) (http.Handler, error) {
		s.builds++
		select {
		case <-time.After(10 * time.Second):
			return lab, s.failure
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}, slog.New(slog.NewTextHandler(&s.log, nil)))
	t.Cleanup(s.stop)
	return s
}

func (s *slowLab) want(t *testing.T, address, body string, builds int) http.Header {
	t.Helper()
	response := request(s, http.MethodGet, address, "")
	if synctest.Wait(); !strings.HasPrefix(response.Body.String(), body) || s.builds != builds {
		t.Errorf("%s answers %q after %d builds, want %q after %d", address, response.Body, s.builds, body, builds)
	}
	return response.Header()
}

func TestTheLabIsBuiltOnceAndOnlyWhenAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowLab(t)
		s.want(t, "/", "lobby", 0)
		s.want(t, s.script, "404", 0)
		if to := s.want(t, "/lab/?rtt=5", "", 0).Get("Location"); to != "../lab?rtt=5" {
			t.Errorf("/lab/ leads to %q", to)
		}
		began := time.Now()
		if s.want(t, "/lab", "wait", 1).Get("Refresh") == "" || time.Since(began) != labPatience {
			t.Errorf("the page to wait on does not ask again, or took %v", time.Since(began))
		}
		s.want(t, "/", "lobby", 1)
		time.Sleep(7 * time.Second)
		if s.want(t, "/lab?rtt=5", "lab", 1).Get("Refresh") != "" {
			t.Error("the lab would keep reloading")
		}
		s.want(t, s.script, "script", 1)
		s.want(t, "/", "lobby", 1)
	})
}

func TestAFailedLabIsLoggedAndNotSoonTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowLab(t)
		s.failure = errors.New("no room in /home/ada")
		s.want(t, "/lab", "wait", 1)
		time.Sleep(8*time.Second + labRetry - time.Millisecond)
		s.want(t, "/lab", "The lab could not be built, and the server's log says why.", 1)
		if !strings.Contains(s.log.String(), s.failure.Error()) {
			t.Errorf("the log holds %q", &s.log)
		}
		s.failure = nil
		time.Sleep(time.Millisecond)
		s.want(t, "/lab", "wait", 2)
		time.Sleep(8 * time.Second)
		s.want(t, "/lab", "lab", 2)
	})
}

func TestStoppingEndsABuildWithoutComplaint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowLab(t)
		s.want(t, "/lab", "wait", 1)
		began := time.Now()
		if s.stop(); time.Since(began) > 0 || s.log.Len() > 0 {
			t.Errorf("it took %v, and logged %q", time.Since(began), &s.log)
		}
	})
}

package lobby

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/remote"
)

// A file does what its write function says.
type file func(p []byte) (int, error)

func (f file) Write(p []byte) (int, error) { return f(p) }

func (file) Close() error { return nil }

func (v *venue) recordInto(f file) {
	v.record = func(string) (io.WriteCloser, error) { return f, nil }
}

func TestARoomsReplayIsFinishedWhenItsLastPlayerLeaves(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		var written lockedBuffer
		v.recordInto(written.Write)
		ada, id := v.adaHosts()
		pass(4 * time.Second)
		if err := ada.Leave(t.Context()); err != nil {
			t.Fatal(err)
		}
		pass(time.Second)
		data := []byte(written.String())
		r, err := replay.Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		if s := r.Summary(); s.Room != "Ada’s room" || s.Seconds < 4 || time.Since(s.Began) > 10*time.Second || bytes.Contains(data, []byte(id)) {
			t.Errorf("the summary is %+v", s)
		}
		if err := errors.Join(r.Flaw(), r.Verify(t.Context(), v.dots)); err != nil {
			t.Error(err)
		}
	})
}

func TestPlayGoesOnWhenTheDiskIsFullOrStuck(t *testing.T) {
	for reason, stuck := range map[string]bool{syscall.ENOSPC.Error(): false, "stuck or too slow": true} {
		story(t, func(t *testing.T, v *venue) {
			freed := make(chan struct{})
			defer close(freed)
			v.recordInto(func([]byte) (int, error) {
				if stuck {
					<-freed
				}
				return 0, syscall.ENOSPC
			})
			ada, _ := v.adaHosts()
			pass(40 * time.Second)
			before := ada.Sees().Snapshots
			pass(time.Second)
			if log := v.logged.String(); strings.Count(log, "no longer recorded") != 1 || !strings.Contains(log, reason) || ada.Sees().Snapshots < before+25 {
				t.Errorf("Ada sees %+v, and the log is %s", ada.Sees(), log)
			}
			v.Close()
			if got := strings.Contains(v.logged.String(), "left cut short"); got != stuck {
				t.Errorf("after closing, the log is %s", v.logged.String())
			}
		})
	}
}

func TestAStuckDiskHoldsTheRecordingsOfOnlySoManyRooms(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		freed := make(chan struct{})
		defer close(freed)
		v.recordInto(func(p []byte) (int, error) {
			<-freed
			return len(p), nil
		})
		for i := range maxUnfinished + 1 {
			p := v.enter(fmt.Sprint("Guest ", i))
			p.Opens(remote.RoomOptions{Game: "dots"})
			pass(200 * time.Millisecond)
			if err := p.Leave(t.Context()); err != nil {
				t.Fatal(err)
			}
			if pass(0); strings.Contains(v.logged.String(), "is not recorded") != (i == maxUnfinished) {
				t.Fatalf("after room %d the log is %s", i, v.logged.String())
			}
		}
	})
}

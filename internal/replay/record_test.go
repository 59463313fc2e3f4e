package replay_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/swarm"
)

// A disk takes some bytes, and then fails, or hangs until it is freed.
type disk struct {
	bytes.Buffer
	room   int
	freed  chan struct{}
	closed bool
}

func (d *disk) Write(p []byte) (int, error) {
	if d.Len()+len(p) > d.room && d.freed == nil {
		n, _ := d.Buffer.Write(p[:d.room-d.Len()])
		return n, syscall.ENOSPC
	} else if d.Len()+len(p) > d.room {
		<-d.freed
	}
	return d.Buffer.Write(p)
}

func (d *disk) Close() error {
	d.closed = true
	return nil
}

// A studio is a room of bots that is being recorded, and that leaves its writer time to keep up.
type studio struct {
	*server.Server
	*replay.Recorder
	now  time.Duration
	told []error
}

func newStudio(t *testing.T, d *disk, settings map[string]string) *studio {
	t.Helper()
	s := &studio{}
	s.Recorder = replay.Record(replay.Config{
		Create: func() (io.WriteCloser, error) { return d, nil },
		OnStop: func(err error) { s.told = append(s.told, err) },
	})
	var err error
	if s.Server, err = server.New(0, server.Config{Game: swarm.Game(), Bots: 2, Settings: settings, Recorder: s.Hook()}); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *studio) run(d time.Duration) {
	for end := s.now + d; s.now <= end; synctest.Wait() {
		s.now = s.Advance(s.now)
	}
}

// assertStopped checks that a minute was played, that the reason was told once, and that the file plays as far as it goes.
func (s *studio) assertStopped(t *testing.T, d *disk, reason string) replay.Summary {
	t.Helper()
	if len(s.told) != 1 || !strings.Contains(s.told[0].Error(), reason) || s.World().Tick() != 3600 {
		t.Fatalf("by tick %d it told of %v", s.World().Tick(), s.told)
	}
	if d.freed != nil {
		close(d.freed)
	}
	if err := s.Recorder.Close(); !errors.Is(err, s.told[0]) || len(s.told) != 1 || !d.closed {
		t.Errorf("closing gave %v", err)
	}
	r := replaytest.Open(t, d.Bytes())
	if err := r.Verify(t.Context(), swarm.Game()); err != nil || !errors.Is(r.Flaw(), replay.ErrCut) {
		t.Errorf("what was written has the flaw %v, and verifies with %v", r.Flaw(), err)
	}
	return r.Summary()
}

func TestAFullDiskStopsTheRecordingAndNotThePlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 4000}
		s := newStudio(t, d, nil)
		s.run(time.Minute)
		if got := s.assertStopped(t, d, syscall.ENOSPC.Error()); got.Seconds < 3 || got.Seconds > 50 {
			t.Errorf("%v s were kept", got.Seconds)
		}
	})
}

func TestAStuckDiskStopsTheRecordingAndNotThePlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{freed: make(chan struct{})}
		s := newStudio(t, d, nil)
		s.run(time.Minute)
		// One block was being written, and ten were waiting.
		if got := s.assertStopped(t, d, "stuck or too slow: 10 blocks"); got.Seconds != 33 {
			t.Errorf("%v s were kept", got.Seconds)
		}
	})
}

func TestACrashLosesUnderThreeSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 20}
		s := newStudio(t, d, nil)
		s.run(8900 * time.Millisecond)
		r := replaytest.Open(t, bytes.Clone(d.Bytes()))
		if got := r.Summary().Seconds; got != 6 || !errors.Is(r.Flaw(), replay.ErrCut) || !strings.Contains(r.Flaw().Error(), "stops at 0:06") {
			t.Errorf("the file has %v s, and the flaw %v", got, r.Flaw())
		}
		if err := s.Recorder.Close(); err != nil || replaytest.Verify(t, d.Bytes(), swarm.Game()).Summary().Ticks != s.World().Tick() {
			t.Errorf("closing gave %v, or not every tick", err)
		}
	})
}

func TestABigRoomsBlocksEndSooner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: 1 << 30}
		s := newStudio(t, d, map[string]string{"mobs": "2000", "radius": "1"})
		s.run(700 * time.Millisecond)
		if written := d.Len(); s.Recorder.Close() != nil || written == 0 {
			t.Errorf("nothing was written until the end: %v", s.told)
		}
	})
}

func TestARecorderIsForOneRoomAndMakesNoFileOfNothing(t *testing.T) {
	recorder := replay.Record(replay.Config{Create: func() (io.WriteCloser, error) { return nil, errors.New("it made a file") }})
	for range 2 {
		if _, err := server.New(0, server.Config{Game: swarm.Game(), Recorder: recorder.Hook()}); err != nil {
			t.Fatal(err)
		}
	}
	if err := recorder.Close(); err == nil || !strings.Contains(err.Error(), "a second room") {
		t.Errorf("closing gave %v", err)
	}
}

type discard struct{ io.Writer }

func (discard) Close() error { return nil }

// BenchmarkRecording gives the time of a tick of a full Arena, its bots included. The writer's share is not in it if there is a core to spare.
func BenchmarkRecording(b *testing.B) {
	for _, name := range []string{"off", "on"} {
		b.Run(name, func(b *testing.B) {
			config := server.Config{Game: arena.Game(), Bots: 16}
			recorder := replay.Record(replay.Config{Patient: true, Create: func() (io.WriteCloser, error) { return discard{io.Discard}, nil }})
			if name == "on" {
				config.Recorder = recorder.Hook()
			}
			room, err := server.New(0, config)
			for now := time.Duration(0); err == nil && b.Loop(); {
				now = room.Advance(now)
			}
			if err := errors.Join(err, recorder.Close()); err != nil {
				b.Fatal(err)
			}
		})
	}
}

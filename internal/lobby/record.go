package lobby

import (
	"crypto/rand"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/server"
)

const (
	// maxUnfinished bounds the recordings of closed rooms that wait for the disk, each with its blocks in memory.
	maxUnfinished = 32
	// finishTime is how long a lobby that is closing waits for them.
	finishTime = time.Second
)

// record returns the recorder for a room that is opening, or nil if it is to have none. The caller holds mu.
func (r *room) record() server.Recorder {
	l := r.lobby
	if l.record == nil {
		return nil
	}
	if l.unfinished.Load() >= maxUnfinished {
		r.log.Error("the room is not recorded, since the disk is stuck or too slow", "unfinished", maxUnfinished)
		return nil
	}
	// The room's name is anyone's text, and its id lets people in, so the file is named by neither.
	began := time.Now()
	name := fmt.Sprintf("%s-%s-%s.replay", r.request.Game, began.UTC().Format("20060102-150405"), strings.ToLower(rand.Text()[:8]))
	r.recorder = replay.Record(replay.Config{
		Room: r.request.Name, Began: began,
		Create: func() (io.WriteCloser, error) {
			file, err := l.record(name)
			if err == nil {
				r.log.Info("recording", "file", name)
			}
			return file, err
		},
		OnStop: func(err error) { r.log.Error("play goes on, but is no longer recorded", "file", name, "error", err) },
	})
	return r.recorder.Hook()
}

// finishRecording waits for the file of a room that has closed.
func (r *room) finishRecording() {
	r.mu.Lock()
	recorder := r.recorder
	r.mu.Unlock()
	if recorder == nil {
		return
	}
	finished := make(chan struct{})
	r.lobby.unfinished.Add(1)
	go func() {
		_ = recorder.Close() // OnStop has said why.
		r.lobby.unfinished.Add(-1)
		close(finished)
	}()
	select {
	case <-finished:
		return
	case <-r.lobby.ctx.Done():
	}
	select {
	case <-finished:
	case <-time.After(finishTime):
		r.log.Error("the recording is left cut short, since the disk is stuck or too slow")
	}
}

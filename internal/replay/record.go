package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/tape"
)

const (
	// blockTime is the time between keyframes, and so the most that a crash loses.
	blockTime = 3 * time.Second
	// maxBlock ends a big room's block sooner. It is in bytes of memory.
	maxBlock = 8 << 20
	// maxWaiting is how many blocks may wait to be written.
	maxWaiting = 10
)

var errBehind = fmt.Errorf("the disk is stuck or too slow: %d blocks are waiting to be written", maxWaiting)

// Config describes a recording.
type Config struct {
	// Create returns where to write. It is called once there is something to write, and never on the room's goroutine.
	Create func() (io.WriteCloser, error)
	// Room and Began are noted in the file. Each may be left zero.
	Room  string
	Began time.Time
	// Patient has the room wait for a writer that has fallen behind, as suits one on virtual time.
	// Otherwise the recording stops, so that play never does.
	Patient bool
	// OnStop, if set, is told why the recording stopped before its room did. It is called at most once, on a goroutine of its own.
	OnStop func(error)
}

// A Recorder writes one room's replay. The room only copies its numbers: another goroutine compresses and writes them.
// Like a server, it is not safe for concurrent use.
type Recorder struct {
	config  Config
	witness *witness // of the newest server
	camera  *camera
	block   *tape.Block // nil unless it is recording

	waiting, spare chan *tape.Block
	running        sync.WaitGroup
	stopping       sync.Once
	stopped        chan struct{} // closed once err is set
	err            error
}

// Record returns a recorder, which starts when a server that has its [Recorder.Hook] does. Close it after that server.
func Record(config Config) *Recorder {
	return &Recorder{
		config: config, stopped: make(chan struct{}),
		waiting: make(chan *tape.Block, maxWaiting), spare: make(chan *tape.Block, 1),
	}
}

// Hook returns the value for [server.Config.Recorder]. Give it to one new room, and to those that are resumed from
// that room's checkpoints: the recording follows the last to open.
func (r *Recorder) Hook() server.Recorder { return hook{r} }

type hook struct{ *Recorder }

func (r hook) Follow(w *core.World, seed uint64, checkpoint []byte) core.Witness {
	before := r.witness
	switch {
	case before == nil:
		r.begin(w, seed)
	case checkpoint == nil || w.Game.Hash() != before.world.Game.Hash() || w.Game.TickRate != before.world.Game.TickRate:
		r.endBlocks()
		r.stop(errors.New("its recorder was given to a second room: make one for each"))
	case r.block != nil:
		before.giveWay(r.block)
	}
	r.witness = &witness{recorder: r.Recorder, tables: r.camera.tables, world: w, seated: map[core.Player]*standing{}, state: [2]int64{-1}}
	if checkpoint != nil && r.block != nil {
		r.block.Add(tape.Causes, r.camera.resume, 0).Text = string(checkpoint)
		r.camera.cutTo(r.block, w)
	}
	return r.witness
}

func (r *Recorder) begin(w *core.World, seed uint64) {
	r.camera, r.block = newCamera(tablesOf(w), w), &tape.Block{}
	header := headerOf(w, r.camera.tables, seed)
	if header.Room = r.config.Room; !r.config.Began.IsZero() {
		header.Began = max(r.config.Began.Unix(), 0)
	}
	r.running.Go(func() { r.stop(r.write(header)) })
}

// endMoment hands over the block if the tick that has just been written fills it.
func (r *Recorder) endMoment() {
	b := r.block
	if b.Moments++; b.Moments < r.witness.world.Game.Ticks(blockTime) && b.Cost < maxBlock {
		return
	}
	next := b.First + b.Moments
	if !r.handOver(b) {
		r.block = nil
		close(r.waiting)
		return
	}
	select {
	case r.block = <-r.spare:
	default:
		r.block = &tape.Block{}
	}
	r.block.Reset(next)
}

func (r *Recorder) handOver(b *tape.Block) bool {
	if r.hasStopped() {
		return false
	}
	if !r.config.Patient && len(r.waiting) == cap(r.waiting) {
		r.stop(errBehind)
		return false
	}
	select {
	case r.waiting <- b:
		return true
	case <-r.stopped:
		return false
	}
}

func (r *Recorder) endBlocks() {
	if b := r.block; b != nil {
		if b.Moments > 0 {
			r.handOver(b)
		}
		r.block = nil
		close(r.waiting)
	}
}

func (r *Recorder) stop(why error) {
	if why == nil {
		return
	}
	r.stopping.Do(func() {
		r.err = fmt.Errorf("the recording stopped: %w", why)
		close(r.stopped)
		if tell := r.config.OnStop; tell != nil {
			r.running.Go(func() { tell(r.err) })
		}
	})
}

func (r *Recorder) write(header *tape.Header) (err error) {
	var encoder tape.Encoder
	start, err := encoder.Begin(header)
	if err != nil {
		return err
	}
	var file io.WriteCloser
	defer func() {
		if file != nil {
			err = cmp.Or(err, file.Close())
		}
	}()
	for b := range r.waiting {
		data, err := encoder.Block(b)
		if err != nil {
			return err
		}
		select {
		case r.spare <- b:
		default:
		}
		if file == nil {
			created, err := r.config.Create()
			if err != nil {
				return err
			}
			file, data = created, append(start, data...)
		}
		if _, err := file.Write(data); err != nil {
			return err
		}
	}
	// A file that lacks the rest of its match must not pass for whole.
	if file != nil && !r.hasStopped() {
		_, err = file.Write(encoder.End())
	}
	return err
}

func (r *Recorder) hasStopped() bool {
	select {
	case <-r.stopped:
		return true
	default:
		return false
	}
}

// Close writes what is left and closes the file. It waits for that, however long the
// disk takes, and returns why the recording stopped early, if it did.
func (r *Recorder) Close() error {
	r.endBlocks()
	r.running.Wait()
	return r.err
}

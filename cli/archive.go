//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sametick/sametick/internal/replay"
)

const (
	// trimSteps is how often the folder is looked at while a limit's worth is written, and so bounds how far that is passed.
	trimSteps = 100

	// abandoned is how long another program's replay must have lacked its end, unchanged, to count as left by a crash.
	abandoned = time.Hour
)

// replayName matches the names that a lobby gives its recordings.
var replayName = regexp.MustCompile(`^.+-\d{8}-\d{6}-[a-z2-7]{8}\.replay$`)

var errArchiveFull = errors.New("the replays that cannot be deleted yet fill --record-limit: raise it")

type recordFlags struct {
	Record      string `placeholder:"DIR" help:"Write a replay of each room into a folder, which is made if need be."`
	RecordLimit string `placeholder:"SIZE" help:"Delete that folder's oldest finished replays to keep all within a size, such as 10GB (default: delete none)."`
}

type createFile = func(name string) (io.WriteCloser, error)

// recorder returns what makes each room's file, or nil.
func (f recordFlags) recorder(log *slog.Logger) (create createFile, err error) {
	limit, ok := parseSize(f.RecordLimit)
	switch {
	case f.RecordLimit == "":
	case !ok:
		return nil, fmt.Errorf("--record-limit cannot be %q: write a size above 0 with its unit, such as 500MB or 10GiB", f.RecordLimit)
	case f.Record == "":
		return nil, errors.New("--record-limit needs --record: name the folder too")
	}
	if create, err = recordInto(f.Record); err != nil || !ok {
		return create, err
	}
	a := &archive{dir: f.Record, limit: limit, log: log, make: create, open: map[string]bool{}}
	a.trim()
	return a.create, nil
}

// parseSize wants a unit, since a bare 10 that was meant as gigabytes would delete everything.
func parseSize(text string) (int64, bool) {
	units := map[string]float64{"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40}
	unit := strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	size := number * units[strings.ToLower(strings.TrimSpace(unit))]
	return int64(size), err == nil && size >= 1 && size < math.MaxInt64/2
}

// An archive keeps a folder's replays within a size. It works on the goroutines of recorders, which no room waits for.
type archive struct {
	dir   string
	limit int64
	log   *slog.Logger
	make  createFile

	written atomic.Int64 // since the last trim
	full    atomic.Bool  // the last trim could not make room

	mu   sync.Mutex
	open map[string]bool // has each file that this process made, and whether it is still being written
}

func (a *archive) create(name string) (io.WriteCloser, error) {
	if !a.hasRoom() {
		return nil, errArchiveFull
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	file, err := a.make(name)
	if err != nil {
		return nil, err
	}
	a.open[name] = true
	return &archived{file, a, name}, nil
}

// hasRoom trims the folder if that is due.
func (a *archive) hasRoom() bool {
	return !a.full.Load() && a.written.Load() <= a.limit/trimSteps || a.trim()
}

// trim deletes the oldest finished replays until the rest fit, and reports whether they do.
func (a *archive) trim() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.written.Store(0)
	replays, total := a.survey()
	for _, info := range replays {
		if total <= a.limit {
			break
		}
		if !a.finished(info) {
			continue
		}
		if err := os.Remove(filepath.Join(a.dir, info.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			a.log.Error("an old replay cannot be deleted", "error", err)
			continue
		}
		a.log.Info("deleted an old replay", "file", info.Name())
		delete(a.open, info.Name())
		total -= info.Size()
	}
	a.full.Store(total > a.limit)
	return total <= a.limit
}

// survey lists the files that bear a lobby's names, oldest first.
func (a *archive) survey() (replays []fs.FileInfo, total int64) {
	entries, _ := os.ReadDir(a.dir) // If the folder is gone, writing says so.
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !replayName.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			replays, total = append(replays, info), total+info.Size()
		}
	}
	slices.SortFunc(replays, func(x, y fs.FileInfo) int {
		return cmp.Or(x.ModTime().Compare(y.ModTime()), strings.Compare(x.Name(), y.Name()))
	})
	return replays, total
}

// finished looks into a file that this process did not write, since another server may share the folder.
func (a *archive) finished(info fs.FileInfo) bool {
	if open, ours := a.open[info.Name()]; ours {
		return !open
	}
	file, err := os.Open(filepath.Join(a.dir, info.Name()))
	if err != nil {
		return false
	}
	defer file.Close()
	r, err := replay.Open(file, info.Size())
	return err == nil && (r.Flaw() == nil || time.Since(info.ModTime()) > abandoned)
}

type archived struct {
	io.WriteCloser
	archive *archive
	name    string
}

func (f *archived) Write(data []byte) (int, error) {
	a := f.archive
	if !a.hasRoom() {
		return 0, errArchiveFull
	}
	n, err := f.WriteCloser.Write(data)
	a.written.Add(int64(n))
	return n, err
}

func (f *archived) Close() error {
	err := f.WriteCloser.Close()
	a := f.archive
	a.mu.Lock()
	a.open[f.name] = false
	a.mu.Unlock()
	a.hasRoom()
	return err
}

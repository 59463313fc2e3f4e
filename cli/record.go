//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/simoption"
	"github.com/sametick/sametick/netsim"
)

func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
}

// recordInto returns what makes each room's file in a folder, if one is named. It tries the folder at once.
func recordInto(dir string) (create func(name string) (io.WriteCloser, error), err error) {
	if dir == "" {
		return nil, nil
	}
	var trial *os.File
	if err = os.MkdirAll(dir, 0o755); err == nil {
		trial, err = os.CreateTemp(dir, ".trial")
	}
	if err == nil {
		err = errors.Join(trial.Close(), os.Remove(trial.Name()))
	}
	if err != nil {
		return nil, fmt.Errorf("--record %s: %w: give a folder that can be written", dir, withoutPath(err))
	}
	return func(name string) (io.WriteCloser, error) { return createNew(filepath.Join(dir, name)) }, nil
}

// recordSim adds the option that records a simulated match into a file, if one is named. Call finish after the match.
func recordSim(path string, options *[]netsim.Option) (finish func() error, err error) {
	if path == "" {
		return func() error { return nil }, nil
	}
	file, err := createNew(path)
	made := err == nil
	if info, statErr := os.Stat(path); !made && statErr == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0 {
		file, err = os.OpenFile(path, os.O_WRONLY, 0) // It holds nothing that could be lost.
	}
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("--record %s: that exists, and a recording replaces nothing: remove it, or give another name", path)
	} else if err != nil {
		return nil, fmt.Errorf("--record %s: %w: give a file that can be made", path, withoutPath(err))
	}
	used := false
	recorder := replay.Record(replay.Config{Patient: true, Create: func() (io.WriteCloser, error) {
		used = true
		return file, nil
	}})
	*options = append(*options, netsim.Option(simoption.Of(recorder.Hook())))
	return func() error {
		err := recorder.Close()
		if !used {
			if err = cmp.Or(err, file.Close()); made {
				err = cmp.Or(err, os.Remove(path))
			}
		}
		if err != nil {
			return fmt.Errorf("--record %s: %w", path, err)
		}
		return nil
	}, nil
}

// withoutPath is for a message that names the file itself.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

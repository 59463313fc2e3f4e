package release

import (
	"context"
	"debug/buildinfo"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/sametick/sametick/internal/source"
)

// folder is where a program goes unless it is told otherwise. In the module's own folder, its name could be a package's.
const folder = "dist"

var majorVersion = regexp.MustCompile(`/v\d+$`)

// UsualFile names the file of a program, so that its builds for several platforms can lie side by side.
func UsualFile(ctx context.Context, program source.Program, to source.Platform) (string, error) {
	imported, err := program.Go(ctx, to, "list", "-find", source.TagsFlag(), ".")
	name := path.Base(majorVersion.ReplaceAllString(imported, ""))
	if to != source.Native {
		name += "-" + to.OS + "-" + to.Arch
	}
	if to.OS == "windows" {
		name += ".exe"
	}
	return filepath.Join(folder, name), err
}

// Prepare makes a file's folder, and refuses a file that [Build] should not replace, which is any but a Go program.
func Prepare(file string) error {
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(filepath.Dir(file), 0o755)
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		if _, err := buildinfo.ReadFile(file); err == nil {
			return nil
		}
	}
	return errors.New("that exists and is not a Go program, so it is left alone")
}

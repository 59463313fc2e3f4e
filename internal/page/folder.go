package page

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A static site's folder holds a record of what was written there, a digest and a
// path on each line. It is how a later build tells its own files from the user's.
const (
	recordFile   = "sametick-files.txt"
	recordHeader = "Sametick wrote these files. Its next build replaces those that are unchanged."
)

// digests holds, by path, the digests that files have.
type digests map[string]string

// survey returns the files in dir that an earlier build wrote and nobody has changed
// since. It fails if writing the wanted files would change any other.
func survey(dir string, wanted map[string][]byte) (digests, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return digests{}, nil
	} else if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name a folder, or one that is not there yet", dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, unwritable(dir, err)
	}
	defer root.Close()
	record, err := root.ReadFile(recordFile)
	if !errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(string(record), recordHeader) {
		return nil, inTheWay(dir, recordFile)
	}
	ours := digests{}
	for line := range strings.Lines(string(record)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if sum != "" && sum == digestIn(root, name) {
			ours[name] = sum
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if info, err := root.Lstat(path.Dir(name)); err == nil && !info.IsDir() {
			return nil, inTheWay(dir, path.Dir(name))
		}
		if _, err := root.Lstat(name); err == nil && ours[name] == "" && digestIn(root, name) != digest(wanted[name]) {
			return nil, inTheWay(dir, name)
		}
	}
	return ours, nil
}

// digestIn returns "" for anything but a plain file that can be read.
func digestIn(root *os.Root, name string) string {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	content, err := root.ReadFile(name)
	if err != nil {
		return ""
	}
	return digest(content)
}

func inTheWay(dir, name string) error {
	return fmt.Errorf("%s is in the way, and is not as an earlier build left it: move it, or name another folder",
		filepath.Join(dir, name))
}

func unwritable(dir string, cause error) error {
	return fmt.Errorf("cannot write the site to %s (%w): name a folder that you can write", dir, cause)
}

// replaceSite makes files the site in dir.
func replaceSite(dir string, files map[string][]byte) error {
	old, err := survey(dir, files)
	if err != nil {
		return err
	}
	if err := writeSite(dir, old, files); err != nil {
		return unwritable(dir, err)
	}
	return nil
}

// writeSite may be cut short anywhere: the record covers every file that is there,
// and the pages name only assets that are.
func writeSite(dir string, old digests, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	fresh := digests{}
	for name, content := range files {
		fresh[name] = digest(content)
	}
	if err := writeWhole(root, recordFile, recordOf(old, fresh)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) { // The assets sort before the pages.
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := writeWhole(root, name, files[name]); err != nil {
			return err
		}
	}
	for name := range old {
		if fresh[name] != "" {
			continue
		}
		if err := root.Remove(name); err != nil {
			return err
		}
	}
	return writeWhole(root, recordFile, recordOf(fresh))
}

func recordOf(sets ...digests) []byte {
	record := []byte(recordHeader + "\n")
	for _, set := range sets {
		for _, name := range slices.Sorted(maps.Keys(set)) {
			record = fmt.Appendf(record, "%s %s\n", set[name], name)
		}
	}
	return record
}

// writeWhole leaves no file half written, which the next build would take for the user's.
func writeWhole(root *os.Root, name string, content []byte) error {
	draft := name + "." + rand.Text()
	defer func() { _ = root.Remove(draft) }() // It is gone if all went well.
	if err := root.WriteFile(draft, content, 0o644); err != nil {
		return err
	}
	return root.Rename(draft, name)
}

// Package apirecord describes the public API as lines of text, and holds them to a record.
// A compatible change only adds lines, so a recorded line that is no longer true is a broken promise.
package apirecord

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

const heading = "# The public API, a promise to a line. Lines are added by a command, and are not taken out: see internal/apirecord.\n"

// Check compares the lines that are true now with the record in a file. It names the command that calls [Add].
func Check(path string, now []string, command string) error {
	recorded, err := read(path)
	if err != nil {
		return err
	}
	var faults []error
	if broken := without(recorded, now); len(broken) > 0 {
		faults = append(faults, fmt.Errorf("these promises of %s no longer hold, which breaks programs that rely on them. Keep the old beside the new:\n\t%s",
			path, strings.Join(broken, "\n\t")))
	}
	if added := without(now, recorded); len(added) > 0 {
		faults = append(faults, fmt.Errorf("these are not in %s. If they are meant to be kept for good, record them with `%s`:\n\t%s",
			path, command, strings.Join(added, "\n\t")))
	}
	return errors.Join(faults...)
}

// Add puts lines in the record, and takes none out.
func Add(path string, now []string) error {
	recorded, err := read(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(heading+strings.Join(sorted(slices.Concat(recorded, now)), "\n")+"\n"), 0o644)
}

func read(path string) (lines []string, err error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func sorted(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }

func without(lines, others []string) []string {
	others = sorted(others)
	return slices.DeleteFunc(sorted(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}

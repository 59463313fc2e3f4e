package apirecord_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/apirecord"
)

// A change is a piece of an API before and after, and whether programs that use it can break.
type change struct {
	name, before, after string
	breaks              bool
}

func (c change) judge(t *testing.T, before, after []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "api.txt")
	for _, lines := range [][]string{before, after} {
		if len(lines) == 0 {
			t.Errorf("%s: there are no lines", c.name)
		}
		if err := apirecord.Add(path, lines); err != nil {
			t.Fatal(err)
		}
	}
	if err := apirecord.Check(path, after, ""); (err != nil) != c.breaks {
		t.Errorf("%s: got %v\nbefore: %q\nafter:  %q", c.name, err, before, after)
	}
}

// tree writes files into a new folder.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestARecordOnlyGrowsAndSaysWhatToDo(t *testing.T) {
	path, now := filepath.Join(tree(t, map[string]string{"api.txt": "# A note.\r\nkept\r\nlost\r\n"}), "api.txt"), []string{"new", "kept"}
	const broken, unrecorded = "breaks programs that rely on them. Keep the old beside the new:\n\tlost", "record them with `the command`:\n\tnew"
	if err := apirecord.Check(path, now, "the command"); err == nil || !strings.Contains(err.Error(), broken+"\n") || !strings.HasSuffix(err.Error(), unrecorded) {
		t.Errorf("before recording: %v", err)
	}
	if err := apirecord.Add(path, now); err != nil {
		t.Fatal(err)
	}
	if err := apirecord.Check(path, now, "the command"); err == nil || !strings.HasSuffix(err.Error(), broken) {
		t.Errorf("after recording: %v", err)
	}
	if text, _ := os.ReadFile(path); !strings.HasSuffix(string(text), "\nkept\nlost\nnew\n") {
		t.Errorf("the record is %q", text)
	}
	if err := apirecord.Check(path+".absent", now, ""); err == nil {
		t.Error("having no record passes")
	}
}

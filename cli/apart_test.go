//go:build !js

package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/sametick/sametick/internal/page"
)

// verdict is what the test program puts in its parcel when it is run as the builder. With none, it dies first.
const verdict = "SAMETICK_TEST_VERDICT"

func TestMain(m *testing.M) {
	path := os.Getenv(parcelPath)
	if path == "" {
		os.Exit(m.Run())
	}
	var parcel bytes.Buffer
	if os.Getenv(verdict) == "" || gob.NewEncoder(&parcel).Encode(page.Parcel{Failure: os.Getenv(verdict)}) != nil ||
		os.WriteFile(path, parcel.Bytes(), 0) != nil {
		os.Exit(1)
	}
}

func TestPageIsBuiltInAnotherProcessOrElseInThisOne(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("PATH", "") // A build in this process then stops at once, for want of Go.
	_, here := page.Build(t.Context(), nil, func(string) {})
	for said, want := range map[string]string{"cannot bundle": "cannot bundle", "": here.Error()} {
		t.Setenv(verdict, said)
		if _, err := testEnv(t.Context(), io.Discard, io.Discard).buildApart(t.Context(), nil, func(string) {}); err == nil || err.Error() != want {
			t.Errorf("the builder said %q: got %v, want %q", said, err, want)
		}
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestProfileIsWholeOnceStopped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "serve.prof")
	stop, err := startProfile(path)
	if err != nil {
		t.Fatal(err)
	}
	stop()
	written, _ := os.ReadFile(path)
	profile, err := gzip.NewReader(bytes.NewReader(written))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := io.ReadAll(profile); err != nil || !bytes.Contains(content, []byte("nanoseconds")) {
		t.Errorf("the profile holds %q, %v", content, err)
	}
}

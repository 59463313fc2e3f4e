package page

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestOnlyThisBuildsWholePageIsLoaded(t *testing.T) {
	lobby, lab := site{}, site{}
	lobby.addPage(indexFile, compress([]byte("<p>")))
	lab.addPage(labPath, compress([]byte("<lab>")))
	path := filepath.Join(t.TempDir(), "page")
	for _, whole := range []Whole{{lobby, lab}, {Page: lobby}} {
		if _, err := whole.Save(path); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(path); err != nil || !reflect.DeepEqual(got, whole) {
			t.Fatalf("got %v, %v", got, err)
		}
	}
	good, _ := os.ReadFile(path)
	for text, want := range map[string]error{
		string(Whole{Page: lobby}.encode(make([]byte, 32))):                    errOtherBuild,
		string(good[:len(good)-1]):                                             errDamaged,
		string(good[:len(savedMagic)+3]):                                       errDamaged,
		string(bytes.Replace(good, []byte("no-cache"), []byte("no-cachf"), 1)): errDamaged,
		"<html>": errNotSaved,
		"":       errNotSaved,
	} {
		writeFile(t, path, text)
		if _, err := Load(path); !errors.Is(err, want) {
			t.Errorf("%.30q gave %v, want %v", text, err, want)
		}
	}
}

func TestSavingReplacesNothingButAPage(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes")
	writeFile(t, notes, "my notes")
	for _, path := range []string{notes, dir, filepath.Join(dir, "missing", "page")} {
		if _, err := (Whole{Page: site{}}).Save(path); err == nil {
			t.Errorf("%s was written", path)
		}
	}
	left, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(notes); string(text) != "my notes" || len(left) != 1 {
		t.Errorf("the folder has %v, and the notes say %q", left, text)
	}
}

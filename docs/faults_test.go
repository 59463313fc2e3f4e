package docs

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// testSources returns the text of every Go and browser test.
func testSources(t *testing.T) string {
	t.Helper()
	var all strings.Builder
	root := os.DirFS("..")
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.' || path == "e2e/out"):
			return fs.SkipDir
		case strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".test.ts"):
			var text []byte
			text, err = fs.ReadFile(root, path)
			all.Write(text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func TestEveryTestThatThePageOfFaultsNamesExists(t *testing.T) {
	page, err := os.ReadFile("faults.md")
	if err != nil {
		t.Fatal(err)
	}
	sources := testSources(t)
	names := regexp.MustCompile("`((?:Test|Fuzz)[A-Z]\\w+|\"[^`]+\")`").FindAllStringSubmatch(string(page), -1)
	if len(names) == 0 {
		t.Error("the page names no test")
	}
	for _, name := range names {
		declaration := `func ` + name[1] + `\(`
		if name[1][0] == '"' {
			declaration = "test\\([\"`]" + regexp.QuoteMeta(strings.Trim(name[1], `"`))
		}
		if !regexp.MustCompile(declaration).MatchString(sources) {
			t.Errorf("there is no test %s", name[1])
		}
	}
}

package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced = regexp.MustCompile("(?s)```.*?```")
	quoted = regexp.MustCompile("`([^`]+)`")
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// pages returns the text of every page by its path from the root.
func pages(t *testing.T) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*.md"} {
		names, _ := fs.Glob(os.DirFS(".."), pattern)
		for _, name := range names {
			all[name] = contentOf(t, path.Join("..", name))
		}
	}
	return all
}

// prose returns a page without its blocks of code.
func prose(page string) string { return fenced.ReplaceAllString(page, "") }

// groups returns what the first group of a pattern holds in each match.
func groups(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// code returns what a page has in backticks, and each line of its blocks of code.
func code(page string) []string {
	return append(groups(quoted, prose(page)), strings.Split(strings.Join(fenced.FindAllString(page, -1), "\n"), "\n")...)
}

// sources returns the text of every file of ours whose name has one of some endings.
func sources(t *testing.T, endings ...string) string {
	t.Helper()
	var all strings.Builder
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "node_modules" || entry.Name()[0] == '.' || name == "e2e/out" || name == "docs"):
			return fs.SkipDir
		case slices.ContainsFunc(endings, func(end string) bool { return strings.HasSuffix(name, end) }):
			all.WriteString(contentOf(t, path.Join("..", name)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	fenced  = regexp.MustCompile("(?s)```.*?```")
	link    = regexp.MustCompile(`\]\(([^)# ]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor is what GitHub drops from a heading.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// pages returns the text of every page by its path from the root, without its blocks of code.
func pages(t *testing.T) map[string]string {
	t.Helper()
	root, all := os.DirFS(".."), map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*.md"} {
		names, _ := fs.Glob(root, pattern)
		for _, name := range names {
			text, err := fs.ReadFile(root, name)
			if err != nil {
				t.Fatal(err)
			}
			all[name] = fenced.ReplaceAllString(string(text), "")
		}
	}
	return all
}

func hasAnchor(page, anchor string) bool {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestEveryLinkLeadsSomewhereAndTheReadmeLeadsToEveryPage(t *testing.T) {
	all, inReadme := pages(t), map[string]bool{"README.md": true}
	for name, text := range all {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target := name
			if strings.Contains(match[1], "://") {
				continue
			} else if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			if _, err := os.Stat(path.Join("..", target)); err != nil || match[2] != "" && !hasAnchor(all[target], match[2]) {
				t.Errorf("%s has the broken link %s", name, match[0])
			}
			inReadme[target] = inReadme[target] || name == "README.md"
		}
	}
	for name := range all {
		if !inReadme[name] {
			t.Errorf("the README has no link to %s", name)
		}
	}
}

func TestTheReadmesRulesAreTheSmallestExamples(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	example, exampleErr := os.ReadFile("../examples/smallest/main.go")
	_, rest, found := strings.Cut(string(readme), "```go\n")
	if err != nil || exampleErr != nil || !found {
		t.Fatal(err, exampleErr, found)
	}
	rules, _, _ := strings.Cut(rest, "```")
	for line := range strings.Lines(rules) {
		if !strings.Contains(string(example), "\t"+line) {
			t.Errorf("the example lacks %s", line)
		}
	}
}

package docs

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	link    = regexp.MustCompile(`\]\(([^)# ]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor is what GitHub drops from a heading.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func hasAnchor(page, anchor string) bool {
	for _, match := range heading.FindAllStringSubmatch(prose(page), -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestEveryLinkLeadsSomewhereAndTheReadmeLeadsToEveryPage(t *testing.T) {
	all, inReadme := pages(t), map[string]bool{"README.md": true}
	for name, text := range all {
		for _, match := range link.FindAllStringSubmatch(prose(text), -1) {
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

func TestTheFirstCodeOfTheReadmeAndOfViewsIsTheSmallestExamples(t *testing.T) {
	for _, c := range []struct{ page, language, file string }{{"../README.md", "go", "main.go"}, {"views.md", "ts", "view/main.ts"}} {
		_, rest, found := strings.Cut(contentOf(t, c.page), "```"+c.language+"\n")
		if !found {
			t.Errorf("%s has no block of %s", c.page, c.language)
		}
		example := contentOf(t, "../examples/smallest/"+c.file)
		block, _, _ := strings.Cut(rest, "```")
		for line := range strings.Lines(block) {
			if !strings.Contains(example, line) {
				t.Errorf("%s has what the example lacks: %s", c.page, line)
			}
		}
	}
}

package docs

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryTestThatThePageOfFaultsNamesExists(t *testing.T) {
	tests := sources(t, "_test.go", ".test.ts")
	names := regexp.MustCompile("`((?:Test|Fuzz)[A-Z]\\w+|\"[^`]+\")`").FindAllStringSubmatch(contentOf(t, "faults.md"), -1)
	if len(names) == 0 {
		t.Error("the page names no test")
	}
	for _, name := range names {
		declaration := `func ` + name[1] + `\(`
		if name[1][0] == '"' {
			declaration = "test\\([\"`]" + regexp.QuoteMeta(strings.Trim(name[1], `"`))
		}
		if !regexp.MustCompile(declaration).MatchString(tests) {
			t.Errorf("there is no test %s", name[1])
		}
	}
}

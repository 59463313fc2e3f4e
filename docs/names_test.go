package docs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	goPromise   = regexp.MustCompile(`(?m)^pkg (?:\S+/)?(\w+), (?:(?:const|func|var) (\w+)|method \(\*?(\w+)\) (\w+)|type (\w+)(?: struct, (?:promoted )?(\w+) )?)`)
	viewPromise = regexp.MustCompile(`(?m)^view (?:class|interface) (\w+), (?:readonly |get )?(\w+)`)
	selector    = regexp.MustCompile(`(?:^|[^\w./-])([A-Za-z]\w*(?:\.[A-Za-z]\w*)+)`)
	capitalised = regexp.MustCompile(`^[A-Z][a-z]\w*$`)
	// limitName is the column in which limits.md names constants, most of them unexported. A test of its own reads those.
	limitName = regexp.MustCompile("(?m)^(\\|[^|]*\\|) `[^|]*")
	relative  = regexp.MustCompile(`(?:^|[ (])(?:\./)?([\w-]+)(/[\w*./-]*\w)(?:$|[ ,)])`)

	// usualVariables gives the types of the variables that pages use without declaring them.
	usualVariables = map[string][]string{
		"g": {"Game"}, "w": {"World"}, "m": {"Match"},
		"page": {"Page"}, "frame": {"Frame"}, "controls": {"Controls"}, "canvas": {"Canvas", "Canvas2D"},
	}
)

// An api has the members of each public package and type, by that one's name.
type api map[string]map[string]bool

func readAPI(t *testing.T) api {
	t.Helper()
	record, a := contentOf(t, "../api.txt"), api{}
	for _, m := range goPromise.FindAllStringSubmatch(record, -1) {
		a.add(m[1], m[2]+m[5])
		a.add(m[3]+m[5], m[4]+m[6])
	}
	for _, m := range viewPromise.FindAllStringSubmatch(record, -1) {
		a.add(m[1], m[2])
	}
	for variable, types := range usualVariables {
		for _, name := range types {
			for member := range a[name] {
				a.add(variable, member)
			}
		}
	}
	return a
}

func (a api) add(holder, member string) {
	if a[holder] == nil {
		a[holder] = map[string]bool{}
	}
	a[holder][member] = true
}

// check refuses a name such as lobby.Config.Page if it starts in this module and a user cannot reach it.
func (a api) check(name string) error {
	parts := strings.Split(name, ".")
	first, exported := parts[0], capitalised.MatchString(parts[1])
	if _, err := os.Stat("../internal/" + first); err == nil && a[first] == nil && exported {
		return fmt.Errorf("package %s is internal", first)
	}
	if a[first] == nil && capitalised.MatchString(first) && exported {
		return fmt.Errorf("there is no public type %s", first)
	}
	if a[first] == nil || !exported && (usualVariables[first] == nil || parts[1] == "go") { // It is someone else's, or a file.
		return nil
	}
	for i, member := range parts[1:] {
		if members := a[parts[i]]; members != nil && !members[member] {
			return fmt.Errorf("api.txt gives %s no %s", parts[i], member)
		}
	}
	return nil
}

func TestANameIsCheckedAgainstThePublicAPI(t *testing.T) {
	public := readAPI(t)
	for name, good := range map[string]bool{
		"lobby.Config.Page": true, "Kind.Spawn": true, "w.Dt": true, "frame.dt": true, "http.Handler": true, "Pos.X": true, "page.go": true,
		"lobby.Config.Listener": false, "Game.Check": false, "netsim.Record": false, "server.New": false, "Server.World": false, "frame.delta": false,
	} {
		if err := public.check(name); (err == nil) != good {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEveryNameThatAPageCitesIsPublicOrInTheSource(t *testing.T) {
	public, source := readAPI(t), sources(t, ".go", ".ts")
	for page, text := range pages(t) {
		if page == "docs/limits.md" {
			text = limitName.ReplaceAllString(text, "$1")
		}
		for _, piece := range code(text) {
			for _, name := range groups(selector, piece) {
				if err := public.check(name); err != nil {
					t.Errorf("%s cites %s, but %v", page, name, err)
				}
			}
		}
		blocks := strings.Join(fenced.FindAllString(text, -1), "")
		for _, name := range groups(quoted, prose(text)) {
			if capitalised.MatchString(name) && !strings.Contains(source, name) && !strings.Contains(blocks, name) {
				t.Errorf("%s cites %s, which is in no source", page, name)
			}
		}
	}
}

func TestEveryPathThatAPageCitesExists(t *testing.T) {
	checked := 0
	for page, text := range pages(t) {
		for _, piece := range code(text) {
			for _, m := range relative.FindAllStringSubmatch(piece, -1) {
				if _, err := os.Stat("../" + m[1]); err != nil || m[1] == "dist" || m[1] == "test-output" {
					continue // It is not in the repository.
				}
				checked++
				if found, _ := filepath.Glob("../" + m[1] + m[2]); len(found) == 0 {
					t.Errorf("%s cites %s, which is not there", page, m[1]+m[2])
				}
			}
		}
	}
	if checked < 50 {
		t.Errorf("only %d paths were found", checked)
	}
}

package docs

import (
	"encoding/json"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var requirement = regexp.MustCompile(`(?m)^(?:require |\t)(\S+) v\d`)

// linkedModules returns those that a program with the commands has in it, on any of three systems.
func linkedModules(t *testing.T) (modules []string) {
	t.Helper()
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", "../cli")
		list.Env = append(list.Environ(), "GOOS="+system)
		out, err := list.Output()
		if err != nil {
			t.Fatalf("%v: %v", list, err)
		}
		modules = append(modules, strings.Fields(string(out))...)
	}
	return modules
}

func npmPackages(t *testing.T, path string) (bundled, tools []string) {
	t.Helper()
	var manifest struct{ Dependencies, DevDependencies map[string]string }
	if err := json.Unmarshal([]byte(contentOf(t, path)), &manifest); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(maps.Keys(manifest.Dependencies)), slices.Collect(maps.Keys(manifest.DevDependencies))
}

func TestTheNoticesListEveryDependencyWhereItBelongs(t *testing.T) {
	linked := linkedModules(t)
	bundled, tools := npmPackages(t, "../package.json")
	compared, _ := npmPackages(t, "../bench/colyseus/package.json")
	for _, match := range requirement.FindAllStringSubmatch(contentOf(t, "../go.mod"), -1) {
		if !slices.Contains(linked, match[1]) {
			tools = append(tools, match[1])
		}
	}
	notices := contentOf(t, "../THIRD-PARTY-NOTICES.md")
	for heading, want := range map[string][]string{"In a page": bundled, "In a binary": linked, "In tests and tools only": append(tools, compared...)} {
		_, section, _ := strings.Cut(notices, "## "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		var named []string
		for _, match := range quoted.FindAllStringSubmatch(section, -1) {
			if named = append(named, match[1]); !slices.Contains(want, match[1]) {
				t.Errorf("take %s out of %q", match[1], heading)
			}
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(want))) {
			if !slices.Contains(named, name) {
				t.Errorf("add %s to %q, with its licence", name, heading)
			}
		}
	}
}

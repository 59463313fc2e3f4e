package source

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheGameThatAFolderMeans(t *testing.T) {
	program := "package main\n\nimport _ \"" + EnginePath + "/cli\"\n\nfunc main() { does not compile }\n"
	const tool, ours = "package main\n\nfunc main() {}\n", "cmd/sametick/main.go"
	for name, c := range map[string]struct {
		module   string
		files    map[string]string
		in, want string
	}{
		"its own":                   {files: map[string]string{"main.go": program}, want: "."},
		"the one around it":         {files: map[string]string{"a/main.go": program, "b/main.go": program, "b/view/main.ts": ""}, in: "b/view", want: "b"},
		"the only one, not a tool":  {files: map[string]string{"main.go": tool, "cmd/play/main.go": program}, want: "cmd/play"},
		"none":                      {files: map[string]string{"main.go": tool}},
		"none of several":           {files: map[string]string{"a/main.go": program, "b/main.go": program}, want: "has 2 programs"},
		"not an example":            {module: EnginePath, files: map[string]string{ours: program, "examples/a/main.go": program}},
		"the example that it is in": {module: EnginePath, files: map[string]string{ours: program, "examples/a/main.go": program}, in: "examples/a", want: "examples/a"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("GOPROXY", "off")
			root, files := t.TempDir(), fstest.MapFS{"go.mod": {Data: []byte("module " + cmp.Or(c.module, "example.com/tag") + "\ngo 1.26\n")}}
			for file, text := range c.files {
				files[file] = &fstest.MapFile{Data: []byte(text)}
			}
			if err := os.CopyFS(root, files); err != nil {
				t.Fatal(err)
			}
			found, err := Program(filepath.Join(root, c.in)).nearest(t.Context())
			switch {
			case err != nil && c.want != "" && strings.Contains(err.Error(), c.want):
			case err != nil, c.want == "" && found != "", c.want != "" && string(found) != filepath.Join(root, c.want):
				t.Errorf("got %q and %v, want %q", found, err, c.want)
			}
		})
	}
}

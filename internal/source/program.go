package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// ErrNotFound means that the running program's source is not on this machine.
var ErrNotFound = errors.New("this needs the program's source, which was not found: " +
	"run the program inside its checkout, or install it again with go install")

var (
	mainFrame     = regexp.MustCompile(`(?m)^main\.main\(\)\n\t(.+):\d+`)
	moduleVersion = regexp.MustCompile(`@[^/]+`)
)

// Own returns the source of the running program.
func Own(ctx context.Context) (Program, error) {
	if file := mainFile(); filepath.IsAbs(file) && Exists(file) {
		return Program(filepath.Dir(file)), nil
	}
	// The program was built with -trimpath, or on another machine.
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "", ErrNotFound
	}
	module := Program(".")
	if info.Main.Sum != "" {
		var err error
		if module, err = download(ctx, info.Main); err != nil {
			return "", err
		}
	}
	dir, err := module.PackageDir(ctx, info.Path)
	if err != nil && !errors.Is(err, ErrNoGo) {
		return "", ErrNotFound
	}
	return Program(dir), err
}

// mainFile returns the file of func main. A dump of all stacks shows it whichever goroutine asks.
func mainFile() string {
	stacks := make([]byte, 1<<20)
	if match := mainFrame.FindSubmatch(stacks[:runtime.Stack(stacks, true)]); match != nil {
		return string(match[1])
	}
	return ""
}

// download returns the module cache's copy of a module, fetching it if need be.
func download(ctx context.Context, module debug.Module) (Program, error) {
	cmd := Program(os.TempDir()).Command(ctx, Native, "mod", "download", "-json", module.Path+"@"+module.Version)
	// A module that is not published is in no checksum database, and the program knows its sum.
	cmd.Env = append(cmd.Env, "GONOSUMDB="+module.Path)
	answer, err := Run(cmd, ErrNoGo)
	if errors.Is(err, ErrNoGo) {
		return "", err
	}
	var downloaded struct {
		Dir Program
		Sum string
	}
	if err != nil || json.Unmarshal([]byte(answer), &downloaded) != nil || downloaded.Sum != module.Sum {
		return "", ErrNotFound
	}
	return downloaded.Dir, nil
}

// PackageDir returns the folder of a package. The path may hold a module's
// version, as the file names of a program built with -trimpath do.
func (p Program) PackageDir(ctx context.Context, path string) (string, error) {
	return p.Go(ctx, Browser, "list", "-find", TagsFlag(), "-f", "{{.Dir}}", moduleVersion.ReplaceAllString(path, ""))
}

// ModuleDir returns the folder of the program's go.mod, or "" if it is in no module.
func (p Program) ModuleDir(ctx context.Context) (string, error) {
	file, err := p.Go(ctx, Native, "env", "GOMOD")
	if file == "" || file == os.DevNull {
		return "", err
	}
	return filepath.Dir(file), err
}

// Downloaded reports whether the program is in Go's module cache, where nothing can be changed.
func (p Program) Downloaded(ctx context.Context) (bool, error) {
	cache, err := p.Go(ctx, Native, "env", "GOMODCACHE")
	within, relErr := filepath.Rel(cache, string(p))
	return relErr == nil && filepath.IsLocal(within), err
}

// BrowserMain returns the source of another main package, having seen that it plays games when it is run in a page.
func (p Program) BrowserMain(ctx context.Context, path string) (Program, error) {
	listed, err := p.Go(ctx, Browser, "list", TagsFlag(), "-f", `{{.Dir}}{{"\n"}}{{.Name}} {{join .Deps " "}}`, "--", path)
	if err != nil {
		return "", err
	}
	dir, words, _ := strings.Cut(listed, "\n")
	if !strings.HasPrefix(words, "main ") || strings.Contains(words, "\n") || !slices.Contains(strings.Fields(words), EnginePath+"/internal/bridge") {
		return "", fmt.Errorf("%q cannot run in a browser: name one main package, whose main is the call to cli.Main", path)
	}
	return Program(dir), nil
}

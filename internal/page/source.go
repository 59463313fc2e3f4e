package page

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/sametick/sametick"
)

var (
	errNoGo     = errors.New("the page is compiled by Go, and there is no go command on the PATH: install it from https://go.dev/dl")
	errNoSource = errors.New("the page is built from this program's source, which was not found: " +
		"run the program inside its checkout, or install it again with go install")

	mainFrame     = regexp.MustCompile(`(?m)^main\.main\(\)\n\t(.+):\d+`)
	moduleVersion = regexp.MustCompile(`@[^/]+`)

	bridgePackage = reflect.TypeFor[sametick.Game]().PkgPath() + "/internal/bridge"
)

// A program is the folder of a main package. Go commands run there, so that they
// see the modules that it was built with.
type program string

// findProgram returns the source of the running program.
func findProgram(ctx context.Context) (program, error) {
	if file := mainFile(); filepath.IsAbs(file) && exists(file) {
		return program(filepath.Dir(file)), nil
	}
	// The program was built with -trimpath, or on another machine.
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "", errNoSource
	}
	module := program(".")
	if info.Main.Sum != "" {
		var err error
		if module, err = download(ctx, info.Main); err != nil {
			return "", err
		}
	}
	dir, err := module.packageDir(ctx, info.Path)
	if err != nil && !errors.Is(err, errNoGo) {
		return "", errNoSource
	}
	return program(dir), err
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
func download(ctx context.Context, module debug.Module) (program, error) {
	answer, err := program(os.TempDir()).goCommand(ctx, "mod", "download", "-json", module.Path+"@"+module.Version)
	if err != nil {
		return "", err
	}
	var downloaded struct{ Dir program }
	err = json.Unmarshal([]byte(answer), &downloaded)
	return downloaded.Dir, err
}

// packageDir returns the folder of a package. The path may hold a module's
// version, as the file names of a program built with -trimpath do.
func (p program) packageDir(ctx context.Context, path string) (string, error) {
	return p.goCommand(ctx, "list", "-find", "-f", "{{.Dir}}", moduleVersion.ReplaceAllString(path, ""))
}

// browserMain returns the source of another main package, having seen that it plays games when it is run in a page.
func (p program) browserMain(ctx context.Context, path string) (program, error) {
	listed, err := p.goCommand(ctx, "list", "-tags="+buildTags(), "-f", `{{.Dir}}{{"\n"}}{{.Name}} {{join .Deps " "}}`, "--", path)
	if err != nil {
		return "", err
	}
	dir, words, _ := strings.Cut(listed, "\n")
	if !strings.HasPrefix(words, "main ") || strings.Contains(words, "\n") || !slices.Contains(strings.Fields(words), bridgePackage) {
		return "", fmt.Errorf("%q cannot run in a browser: name one main package, whose main is the call to cli.Main", path)
	}
	return program(dir), nil
}

// goCommand runs the go command for the browser's platform, and returns its output.
func (p program) goCommand(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = string(p)
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	return run(cmd, errNoGo)
}

// run returns a command's output, or else missing if it is not installed, or else what it complained of.
func run(cmd *exec.Cmd, missing error) (string, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", missing
	}
	if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", strings.Join(cmd.Args[:2], " "), err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(bytes.TrimSpace(output)), nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

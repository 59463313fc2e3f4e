// Package source finds the source of a Sametick program and of the engine, and runs the go command there.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
)

// ErrNoGo means that the go command is not installed.
var ErrNoGo = errors.New("a game is compiled by Go, and there is no go command on the PATH: install it from https://go.dev/dl")

// A Platform is what Go compiles for.
type Platform struct{ OS, Arch string }

// The platforms of a page and of the running program.
var (
	Browser = Platform{"js", "wasm"}
	Native  = Platform{runtime.GOOS, runtime.GOARCH}
)

// A Program is the folder of a main package. Go commands run there, so that they
// see the modules that it was built with.
type Program string

// Command returns a go command that compiles for a platform.
func (p Program) Command(ctx context.Context, to Platform, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = string(p)
	cmd.Env = append(cmd.Environ(), "GOOS="+to.OS, "GOARCH="+to.Arch)
	return cmd
}

// Go runs such a command, and returns its output.
func (p Program) Go(ctx context.Context, to Platform, args ...string) (string, error) {
	return Run(p.Command(ctx, to, args...), ErrNoGo)
}

// Run returns a command's output, or else missing if it is not installed, or else what it complained of.
func Run(cmd *exec.Cmd, missing error) (string, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", missing
	}
	if err != nil {
		return "", fmt.Errorf("%s failed (%w):%s", strings.Join(cmd.Args[:2], " "), err, after(complaint.String()))
	}
	return string(bytes.TrimSpace(output)), nil
}

// after puts a complaint of several lines under what introduces it, and one of a single line beside.
func after(complaint string) string {
	if complaint = strings.TrimSpace(complaint); strings.Contains(complaint, "\n") {
		return "\n" + complaint
	}
	return " " + complaint
}

// TagsFlag repeats the build tags of the running program, whose games they may select.
func TagsFlag() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return "-tags=" + setting.Value
			}
		}
	}
	return "-tags="
}

// Exists reports whether there is a file or a folder at a path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

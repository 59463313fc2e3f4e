//go:build !js

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const reports = "./testdata/reports"

var processors = flag.Bool("processors", false, "compare amd64 v1, amd64 v3 and arm64, on an amd64 machine that has qemu-aarch64")

func output(t *testing.T, env []string, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Env = env
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &complaints)
	}
	return string(out)
}

func TestTheSameSeedGivesTheSameStateNativelyAndAsWebAssembly(t *testing.T) {
	native := output(t, nil, "go", "run", reports)
	t.Log("\n" + native)
	if strings.Count(native, "Converged:true StateHash:") != 5 || strings.Count(native, "killed:") != 4 || strings.Contains(native, "killed:0") {
		t.Fatal("the games did not play, or one of those that have fights had no death")
	}

	built := filepath.Join(t.TempDir(), "reports.wasm")
	// With these flags, the packages are the ones that scripts/test compiles for its wasm step.
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-gcflags=all=-dwarf=false -c=1", "-o", built, reports)
	loader := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	// The loader has room for only a few kilobytes of environment.
	if wasm := output(t, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}, "node", loader, built); wasm != native {
		t.Errorf("as WebAssembly:\n%s", wasm)
	}
}

// The compiler fuses products into sums for v3 and arm64. It takes minutes to build and emulate them, so
// scripts/test only reads the arm64 assembly.
func TestTheSameSeedGivesTheSameStateOnEveryProcessor(t *testing.T) {
	if !*processors {
		t.Skip("pass -processors")
	}
	want := output(t, append(os.Environ(), "GOAMD64=v1"), "go", "run", reports)
	t.Log("\n" + want)
	if got := output(t, append(os.Environ(), "GOAMD64=v3"), "go", "run", reports); got != want {
		t.Errorf("on amd64 v3:\n%s", got)
	}
	if got := output(t, append(os.Environ(), "GOARCH=arm64"), "go", "run", "-exec", "qemu-aarch64", reports); got != want {
		t.Errorf("on arm64:\n%s", got)
	}
}

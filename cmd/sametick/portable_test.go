//go:build !js

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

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
	const program = "./testdata/reports"
	native := output(t, nil, "go", "run", program)
	t.Log("\n" + native)
	if strings.Count(native, "Converged:true StateHash:") != 5 || strings.Count(native, "killed:") != 4 || strings.Contains(native, "killed:0") {
		t.Fatal("the games did not play, or one of those that have fights had no death")
	}

	built := filepath.Join(t.TempDir(), "reports.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", built, program)
	loader := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	// The loader has room for only a few kilobytes of environment.
	if wasm := output(t, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}, "node", loader, built); wasm != native {
		t.Errorf("as WebAssembly:\n%s", wasm)
	}
}

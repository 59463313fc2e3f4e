package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// Node runs TypeScript as it is from 22.18 on, and Colyseus needs 22.
const leastNodeMajor, leastNodeMinor = 22, 18

// A kit is the programs that are measured, and how.
type kit struct {
	sametick, floor, node string // programs
	colyseus              string // the folder of its server and clients
	versions              string

	length      time.Duration // of a trial's measured time
	sparseInput bool
}

// prepare builds our servers in a folder, and installs what Colyseus needs.
func (k *kit) prepare(ctx context.Context, folder string) error {
	root, err := output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}", "github.com/sametick/sametick")
	if err != nil {
		return fmt.Errorf("%w: run the benchmark from a checkout", err)
	}
	k.sametick, k.floor, k.colyseus = filepath.Join(folder, "sametick"), filepath.Join(folder, "floor"), filepath.Join(root, "bench", "colyseus")
	fmt.Fprintln(os.Stderr, "Building the servers")
	if _, err := output(ctx, root, "go", "build", "-o", folder, "./cmd/sametick", "./bench/floor"); err != nil {
		return err
	}
	// The first start compiles the page's WebAssembly, which no trial should have to wait for.
	server, err := startServer(ctx, "sametick serve", k.sametick, "serve", "--addr", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server.stop()

	nodeVersion, err := k.findNode(ctx, filepath.Join(root, ".tools", "node"))
	if err != nil {
		return err
	}
	if !newer(filepath.Join(k.colyseus, "node_modules", ".package-lock.json"), filepath.Join(k.colyseus, "package-lock.json")) {
		if _, err := output(ctx, k.colyseus, "npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"); err != nil {
			return err
		}
	}
	var installed struct{ Version string }
	manifest, err := os.ReadFile(filepath.Join(k.colyseus, "node_modules", "@colyseus", "core", "package.json"))
	if err == nil {
		err = json.Unmarshal(manifest, &installed)
	}
	k.versions = fmt.Sprintf("Sametick on %s, Colyseus %s on Node %s", runtime.Version(), installed.Version, nodeVersion)
	return err
}

// findNode takes the PATH's Node if that is new enough, and otherwise conda-forge's, in a folder of its own.
func (k *kit) findNode(ctx context.Context, prefix string) (version string, err error) {
	own := filepath.Join(prefix, "bin", "node")
	for _, k.node = range []string{"node", own} {
		if version, err := output(ctx, "", k.node, "--version"); err == nil && newEnough(version) {
			return version, nil
		}
	}
	least := fmt.Sprintf("%d.%d", leastNodeMajor, leastNodeMinor)
	if _, err := exec.LookPath("micromamba"); err != nil {
		return "", fmt.Errorf("the Colyseus side needs Node %s or later: put that on the PATH, or micromamba, which can fetch it", least)
	}
	fmt.Fprintf(os.Stderr, "Installing Node %d in %s…\n", leastNodeMajor, prefix)
	wanted := fmt.Sprintf("nodejs>=%s,<%d", least, leastNodeMajor+1)
	if _, err := output(ctx, "", "micromamba", "create", "-q", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", wanted); err != nil {
		return "", fmt.Errorf("%w: put Node %s or later on the PATH", err, least)
	}
	return output(ctx, "", own, "--version")
}

func newEnough(version string) bool {
	var major, minor int
	_, err := fmt.Sscanf(version, "v%d.%d", &major, &minor)
	// The first releases of 23 are older than the last of 22.
	return err == nil && (major > leastNodeMajor+1 || major == leastNodeMajor && minor >= leastNodeMinor)
}

// newer reports whether a file exists and was written after another.
func newer(path, than string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(than)
	return errA == nil && errB == nil && a.ModTime().After(b.ModTime())
}

package lobbytest

import (
	"bufio"
	"fmt"
	"net"
	"os/exec"
	"strings"
	"testing"
)

// A Redis is a real one, in a process of the test's own. It keeps nothing on disk.
type Redis struct {
	Addr string

	t       testing.TB
	options []string
	process *exec.Cmd
}

// StartRedis starts one on a free port, with any further options such as "--requirepass".
func StartRedis(t testing.TB, options ...string) *Redis {
	t.Helper()
	r := &Redis{t: t, options: options}
	t.Cleanup(r.Stop)
	for tries := 1; ; tries++ {
		free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		r.Addr = free.Addr().String()
		_ = free.Close()
		if err := r.start(); err == nil {
			return r
		} else if tries == 3 { // Another process may have taken the port meanwhile.
			t.Fatal(err)
		}
	}
}

// URL returns the address as --redis takes it.
func (r *Redis) URL() string { return "redis://" + r.Addr }

// Start brings it back after Stop, on the same port and empty.
func (r *Redis) Start() {
	r.t.Helper()
	if err := r.start(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *Redis) start() error {
	host, port, _ := net.SplitHostPort(r.Addr)
	options := append([]string{"--bind", host, "--port", port, "--save", "", "--dir", r.t.TempDir()}, r.options...)
	process := exec.CommandContext(r.t.Context(), "redis-server", options...)
	output, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return fmt.Errorf("%w: install Redis, as `scripts/test go` does", err)
	}
	r.process = process
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if said.WriteString(lines.Text() + "\n"); strings.Contains(lines.Text(), "Ready to accept connections") {
			return nil
		}
	}
	r.Stop()
	return fmt.Errorf("redis-server did not start:\n%s", &said)
}

// Stop kills it.
func (r *Redis) Stop() {
	if r.process != nil {
		_ = r.process.Process.Kill() // It may have ended already.
		_ = r.process.Wait()
		r.process = nil
	}
}

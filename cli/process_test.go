//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

// role is the variable that has the test program be a server, or the bots of the server and room that it names.
const role = "SAMETICK_TEST_ROLE"

const botsOnEach = 2

var transports = []remote.Transport{remote.WebSocket, remote.WebTransport}

func init() {
	switch url, room, _ := strings.Cut(os.Getenv(role), " "); url {
	case "":
	case "server":
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin) // It ends with the test, however that does.
			stop()
		}()
		os.Exit(testEnv(ctx, os.Stdout, os.Stderr).run("play", []string{"--addr", "127.0.0.1:0"}))
	case "member":
		os.Exit(actAsMember(room))
	default:
		if err := actAsBots(url, room); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// A sighting is what one bot has seen so far.
type sighting struct {
	Snapshots, Updates, Malformed int64
	Disconnects                   int
}

// actAsBots plays as the bots command does, over both transports, and answers each line of input with what they have seen.
func actAsBots(url, room string) error {
	var bots []*bot
	for _, transport := range transports {
		c := newCrowd(context.Background(), lobbytest.Game(), url, transport)
		defer c.disperse()
		for range botsOnEach {
			if err := c.add(func(guest *remote.Guest) error {
				_, err := guest.Join(c.ctx, room)
				return err
			}); err != nil {
				return err
			}
		}
		if err := c.awaitPlaying(); err != nil {
			return err
		}
		bots = append(bots, c.bots...)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var all []sighting
		for _, b := range bots {
			b.mu.Lock()
			all = append(all, sighting{b.seen.Snapshots, b.seen.EntityUpdates, b.seen.Malformed, b.seen.disconnects})
			b.mu.Unlock()
		}
		if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
			return err
		}
	}
	return nil
}

// A process is another copy of the test program.
type process struct {
	*exec.Cmd
	t      *testing.T
	stdin  io.WriteCloser
	stdout *bufio.Reader
	stderr bytes.Buffer
}

func start(t *testing.T, as string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), must(os.Executable())(t)), t: t}
	p.Env, p.Stderr = append(os.Environ(), role+"="+as, quietUDP+"=true"), &p.stderr
	p.stdin, p.stdout = must(p.StdinPipe())(t), bufio.NewReader(must(p.StdoutPipe())(t))
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = p.Wait(); t.Failed() { // The context has ended it, if the test has not.
			t.Logf("%q wrote: %s", as, &p.stderr)
		}
	})
	return p
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (p *process) signal(sig syscall.Signal) {
	if err := p.Process.Signal(sig); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) freeze(d time.Duration) {
	p.signal(syscall.SIGSTOP)
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(p.Process.Pid, &status, syscall.WUNTRACED, nil); err != nil || !status.Stopped() {
		p.t.Fatalf("the process did not stop: status %v, %v", status, err)
	}
	time.Sleep(d)
	p.signal(syscall.SIGCONT)
}

func (p *process) sightings() (all []sighting) {
	p.t.Helper()
	fmt.Fprintln(p.stdin)
	if err := json.Unmarshal(must(p.stdout.ReadBytes('\n'))(p.t), &all); err != nil || len(all) != botsOnEach*len(transports) {
		p.t.Fatalf("the bots reported %v: %v", all, err)
	}
	return all
}

// expectPlay waits for each bot to see more than can have been waiting for it in any queue. Dots move only while the server hears their bots.
func (p *process) expectPlay(when string, snapshots int64) {
	p.t.Helper()
	before, deadline := p.sightings(), time.Now().Add(time.Minute)
	for i := 0; i < len(before); time.Sleep(20 * time.Millisecond) {
		now := p.sightings()[i]
		if now.Disconnects > 0 || now.Malformed > 0 || time.Now().After(deadline) {
			p.t.Fatalf("%s, a bot on %s went from %+v to %+v", when, transports[i/botsOnEach], before[i], now)
		}
		if now.Snapshots-before[i].Snapshots >= snapshots && now.Updates-before[i].Updates >= snapshots {
			i++
		}
	}
}

func TestBotsPlayOnThroughAbuseAndThroughEitherProcessBeingStopped(t *testing.T) {
	const frozen = 2 * time.Second
	const second, backlog = 30, 30 * int64(frozen/time.Second) // in snapshots
	server := start(t, "server")
	url := strings.TrimSpace(strings.TrimPrefix(must(server.stdout.ReadString('\n'))(t), "Open "))
	v := newVandal(t, url)
	bots := start(t, url+" "+v.room)
	bots.expectPlay("at first", 1)

	v.stall()
	v.sendGarbage()
	bots.expectPlay("after the abuse", second)
	server.freeze(frozen)
	bots.expectPlay("after the server was stopped", second)
	bots.freeze(frozen)
	bots.expectPlay("after the bots were stopped", backlog+second)

	server.signal(syscall.SIGINT)
	if err := server.Wait(); err != nil || !strings.Contains(server.stderr.String(), "dropped malformed packets") || strings.Contains(server.stderr.String(), "panic") {
		t.Errorf("the server ended with %v, and should have logged only the garbage", err)
	}
}

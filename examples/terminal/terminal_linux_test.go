package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/examples/internal/tag"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/netsim"
	"github.com/sametick/sametick/remote"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A sitting is Ada at a pseudo-terminal, playing on a real lobby.
type sitting struct {
	t             *testing.T
	rooms         *lobby.Lobby
	server        string
	desk, program *os.File // the terminal's two ends
	before        *term.State
	signal        func()
	ended         chan error
}

func start(t *testing.T) *sitting {
	s := &sitting{t: t, ended: make(chan error, 1)}
	s.rooms = must(lobby.New(lobby.Config{Games: []*sametick.Game{tag.Game()}}))
	server := httptest.NewServer(s.rooms)
	s.server = server.URL
	s.desk = must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	if err := unix.IoctlSetPointerInt(int(s.desk.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	number := must(unix.IoctlGetInt(int(s.desk.Fd()), unix.TIOCGPTN))
	s.program = must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))
	s.before = must(term.GetState(int(s.program.Fd())))
	t.Cleanup(func() {
		_, _ = s.desk.Close(), s.program.Close()
		s.rooms.Close()
		server.Close()
	})
	ctx, signal := context.WithTimeout(t.Context(), 2*time.Minute) // This turns a hang into a failure.
	s.signal = signal
	go func() {
		err := play(ctx, server.URL, "Ada", s.program, s.program)
		fmt.Fprint(s.program, "$ ")
		s.ended <- err
	}()
	s.sees(" Ada")
	return s
}

// sees reads the screen up to some text, and returns all that it read.
func (s *sitting) sees(text string) string {
	s.t.Helper()
	var read strings.Builder
	for b := make([]byte, 1); !strings.HasSuffix(read.String(), text); read.Write(b) {
		if must(s.desk.Read(b)); strings.HasSuffix(read.String(), "$ ") {
			s.t.Fatalf("play ended with %v before it showed %q", <-s.ended, text)
		}
	}
	return read.String()
}

func (s *sitting) press(keys string) { fmt.Fprint(s.desk, keys) }

func TestKeysSteerTheRunnerAcrossTheScreen(t *testing.T) {
	s := start(t)
	// row returns Ada's in the next frame that shows her, since a bot may stand in front.
	row := func() int {
		for s.sees(topLeft); ; {
			for row, line := range strings.Split(s.sees(topLeft), "\n") {
				if yard, _, _ := strings.Cut(line, "@"+normal+" Ada"); strings.Contains(yard, "@") {
					return row
				}
			}
		}
	}
	first := row()
	for at := first; at > first-2; at = row() {
		s.press("\x1b[A")
	}
	for at := row(); at < first+1; at = row() {
		s.press("s")
	}
	s.press("q")
	s.sees("$ ")
}

func TestEveryEndRestoresTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*sitting)
		want string
	}{
		"Q":                 {func(s *sitting) { s.press("q") }, "<nil>"},
		"Ctrl-C":            {func(s *sitting) { s.press("\x03") }, "<nil>"},
		"a signal":          {func(s *sitting) { s.signal() }, "<nil>"},
		"the server's stop": {func(s *sitting) { go s.rooms.Close() }, "shutting down"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			c.end(s)
			if screen, err := s.sees("$ "), <-s.ended; !strings.HasSuffix(screen, leaveScreen+"$ ") || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("play ended with %v, after %q", err, screen[max(0, len(screen)-40):])
			}
			if !reflect.DeepEqual(must(term.GetState(int(s.program.Fd()))), s.before) {
				t.Error("the terminal is left raw")
			}
			if _, err := remote.Enter(t.Context(), s.server, "Ada"); c.want == "<nil>" && err != nil {
				t.Errorf("the name was not given up: %v", err)
			}
		})
	}
}

func TestAPipeIsRefused(t *testing.T) {
	null := must(os.Open(os.DevNull))
	defer null.Close()
	if _, err := takeOver(null, null); err == nil || !strings.Contains(err.Error(), "needs a terminal") {
		t.Errorf("the error is %v", err)
	}
}

func TestANameStaysText(t *testing.T) {
	game := tag.Game()
	c := netsim.Start(t, game, netsim.Players(1)).Client(0)
	seats := []client.Seat{{Player: c.Player(), Name: "Zoë\x1b[2J\u009b2J\r\n\u202e"}}
	if screen := strings.Join(draw(game, c.World(), seats, c.Player()), "\n"); !strings.Contains(screen, " Zoë?[2J?2J???") {
		t.Errorf("the screen is %q", screen)
	}
}

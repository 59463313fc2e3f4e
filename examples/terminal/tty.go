//go:build !js

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/sametick/sametick/geom"
)

// ANSI escape sequences.
const (
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l" // a spare screen, with no cursor and no wrapping
	leaveScreen = "\x1b[?7h\x1b[?25h\x1b[?1049l"
	topLeft     = "\x1b[H"
	clearLine   = "\x1b[K"
	clearBelow  = "\x1b[J"

	red, yellow, cyan, normal = "\x1b[1;97;41m", "\x1b[1;33m", "\x1b[1;36m", "\x1b[m"
)

// A tty is a terminal that the game has to itself.
type tty struct {
	in, out *os.File
	before  *term.State
	way     atomic.Value // a geom.Vec2
}

func takeOver(in, out *os.File) (*tty, error) {
	if !term.IsTerminal(int(in.Fd())) || !term.IsTerminal(int(out.Fd())) {
		return nil, errors.New("this needs a terminal: run it with no pipe or redirection")
	}
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, fmt.Errorf("take over the terminal: %w", err)
	}
	fmt.Fprint(out, enterScreen)
	return &tty{in: in, out: out, before: before}, nil
}

func (t *tty) restore() {
	fmt.Fprint(t.out, leaveScreen)
	_ = term.Restore(int(t.in.Fd()), t.before) // It fails only if the terminal has gone.
}

// show draws as many of the lines as fit over the last ones.
func (t *tty) show(lines []string) {
	if _, height, err := term.GetSize(int(t.out.Fd())); err == nil && height > 0 {
		lines = lines[:min(height, len(lines))]
	}
	fmt.Fprint(t.out, topLeft, strings.Join(lines, clearLine+"\r\n"), clearBelow)
}

// heading is the way of the last key, since a terminal never says that one was let go.
func (t *tty) heading() geom.Vec2 {
	way, _ := t.way.Load().(geom.Vec2)
	return way
}

// readKeys calls quit for Q, for Ctrl-C, and when the terminal has gone.
func (t *tty) readKeys(quit func()) {
	defer quit()
	ways := map[string]geom.Vec2{
		"w": {Y: -1}, "s": {Y: 1}, "a": {X: -1}, "d": {X: 1}, " ": {},
		"[A": {Y: -1}, "[B": {Y: 1}, "[D": {X: -1}, "[C": {X: 1}, // Arrows send these after an escape.
	}
	for keys, last := bufio.NewReader(t.in), byte(0); ; {
		key, err := keys.ReadByte()
		if err != nil || key == 'q' || key == 'Q' || key == '\x03' {
			return
		}
		way, known := ways[string([]byte{last, key})]
		if !known {
			way, known = ways[strings.ToLower(string(key))]
		}
		if last = key; known {
			t.way.Store(way)
		}
	}
}

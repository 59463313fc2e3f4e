package dev

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	// childPatience is how long a program may take to reach cli.Main, or to open its rooms, before it counts as stuck in a loop.
	childPatience = 30 * time.Second
	// maxLastWords bounds what a page is shown of a program that has ended.
	maxLastWords = 16 << 10
)

var errStuck = fmt.Errorf("the program has not answered for %v: it may be stuck in a loop, before cli.Main or in a game's OnStart", childPatience)

// A child is one run of the program, as its loop sees it. A nil one stands for none.
type child struct {
	patience time.Duration
	process  *os.Process
	exited   chan struct{} // closed once status and words can be read
	status   error
	words    lastWords
	link     net.Conn
	answers  *json.Decoder

	sum  [sha256.Size]byte // of the program
	page string            // the version of the page that it serves
	url  *url.URL
}

func newChild() *child { return &child{patience: childPatience, exited: make(chan struct{})} }

// spawn runs a program in a folder, from a file of its own in work, since Windows lets nothing replace one that is running.
func (c *child) spawn(ctx context.Context, work, dir string, program []byte, log io.Writer) error {
	calls, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer calls.Close()
	secret, file := rand.Text(), filepath.Join(work, rand.Text()+".exe")
	if err := os.WriteFile(file, program, 0o700); err != nil {
		return err
	}
	// A main that never asks whether it is a child is asked for its help, and so does no harm.
	cmd := exec.CommandContext(ctx, file, "--help")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), linkVariable+"="+calls.Addr().String()+" "+secret)
	cmd.Stdout = io.MultiWriter(log, &c.words)
	cmd.Stderr, cmd.WaitDelay = cmd.Stdout, time.Second
	if err := cmd.Start(); err != nil {
		return err
	}
	c.process = cmd.Process
	go func() {
		defer close(c.exited)
		c.status = cmd.Wait()
		_, _ = calls.Close(), os.Remove(file)
	}()
	return c.within(func() error { return c.greet(calls, secret) })
}

func (c *child) greet(calls net.Listener, secret string) (err error) {
	for {
		if c.link, err = calls.Accept(); err != nil {
			return c.ending()
		}
		var greeting answer
		_ = c.link.SetReadDeadline(time.Now().Add(childPatience)) // At worst a stranger holds the loop up.
		if c.answers = json.NewDecoder(c.link); c.answers.Decode(&greeting) == nil && greeting.Secret == secret {
			return c.link.SetReadDeadline(time.Time{})
		}
		_ = c.link.Close()
	}
}

// within ends a child that does not let f return in time.
func (c *child) within(f func() error) error {
	timer := time.AfterFunc(c.patience, func() { _ = c.process.Kill() })
	if err := f(); timer.Stop() {
		return err
	}
	return errStuck
}

// ask returns the child's answer, or else its failure, or else how it ended.
func (c *child) ask(o order) (a answer, err error) {
	if json.NewEncoder(c.link).Encode(o) != nil || c.answers.Decode(&a) != nil {
		return a, c.ending()
	}
	if a.Failure != "" {
		return a, errors.New(a.Failure)
	}
	return a, nil
}

func (c *child) open(udp string, company json.RawMessage) error {
	return c.within(func() error {
		opened, err := c.ask(order{Open: udp, Company: company})
		c.url = &url.URL{Scheme: "http", Host: opened.Addr}
		return err
	})
}

func (c *child) done() <-chan struct{} {
	if c == nil {
		return nil
	}
	return c.exited
}

// stop gives the child no time to tell its players, who would then leave their seats.
func (c *child) stop() {
	if c == nil {
		return
	}
	_ = c.process.Kill() // It may have ended already.
	if <-c.exited; c.link != nil {
		_ = c.link.Close()
	}
}

// ending is for a child that has gone, or is about to.
func (c *child) ending() error {
	select {
	case <-c.exited:
	case <-time.After(childPatience):
	}
	c.stop()
	how := "without serving: its main must call cli.Main"
	if c.status != nil {
		how = "with " + c.status.Error()
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("the program ended %s\n%s", how, c.words)))
}

// lastWords keeps the end of what is written to it.
type lastWords []byte

func (w *lastWords) Write(text []byte) (int, error) {
	*w = append(*w, text...)
	*w = (*w)[max(len(*w)-maxLastWords, 0):]
	return len(text), nil
}

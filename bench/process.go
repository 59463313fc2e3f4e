package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// exitLimit is how long a child may take to stop once it is asked to.
const exitLimit = 5 * time.Second

// A child is a process that the benchmark has started.
type child struct {
	name   string
	cmd    *exec.Cmd
	cancel context.CancelFunc
	in     io.Writer
	out    *bufio.Reader
	log    *bytes.Buffer // its standard error, to be read once it has stopped
	// greeting is the words of the first line that it printed. A server's second is its address.
	greeting []string
}

// start returns once the program has printed a line. It is interrupted when ctx is done.
func start(ctx context.Context, name, program string, args ...string) (*child, error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...)
	errorLog := &bytes.Buffer{}
	cmd.Env = append(os.Environ(), "NODE_ENV=production")
	cmd.Stderr, cmd.WaitDelay, cmd.SysProcAttr = errorLog, exitLimit, diesWithParent()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	// Pipes fail only for want of descriptors, and then so does Start.
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	c := &child{name: name, cmd: cmd, cancel: cancel, in: in, out: bufio.NewReader(out), log: errorLog}
	line, err := c.readLine()
	if err != nil {
		return nil, err
	}
	c.greeting = strings.Fields(string(line))
	return c, nil
}

// startServer starts a program that prints "Open ADDRESS" once it listens.
func startServer(ctx context.Context, name, program string, args ...string) (*child, error) {
	c, err := start(ctx, name, program, args...)
	if err == nil && (len(c.greeting) < 2 || c.greeting[0] != "Open") {
		c.stop()
		return nil, fmt.Errorf("%s printed %q in place of its address", name, c.greeting)
	}
	return c, err
}

func (c *child) address() string { return c.greeting[1] }

func (c *child) readLine() ([]byte, error) {
	line, err := c.out.ReadBytes('\n')
	if err != nil {
		c.stop()
		return nil, fmt.Errorf("%s has stopped (%v): see its errors above", c.name, c.cmd.ProcessState)
	}
	return line, nil
}

// askAll gives children an order at the same moment, and joins the lists that they answer with.
func askAll[T any](children []*child, order string) (all []T, err error) {
	for _, c := range children {
		fmt.Fprintln(c.in, order) // A child that has gone is noticed below.
	}
	for _, c := range children {
		var answer []T
		line, err := c.readLine()
		if err == nil {
			err = json.Unmarshal(line, &answer)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, answer...)
	}
	return all, nil
}

func (c *child) stop() {
	c.cancel()
	_ = c.cmd.Wait() // That it was interrupted is no failure.
	if c.cmd.ProcessState.ExitCode() > 0 {
		fmt.Fprint(os.Stderr, c.log)
		c.log.Reset()
	}
}

// output runs a program to its end in a folder, and returns what it printed.
func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}

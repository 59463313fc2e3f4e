//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// answerLimit is how long a server may take over a census, or to exit. One that is short of processor time is slow to collect.
const answerLimit = 2 * time.Minute

// A census is what a server holds after a collection.
type census struct{ heap, goroutines int }

// A process is a running server.
type process struct {
	command    *exec.Cmd
	url        string
	censuses   chan census // closed when the log ends
	complaints int         // lines of the log that warn or report an error; read it once that has ended
}

func start(ctx context.Context, program string) (*process, error) {
	p := &process{command: exec.CommandContext(ctx, program, "serve", "--addr", "127.0.0.1:0"), censuses: make(chan census, 1)}
	p.command.Cancel = func() error { return p.command.Process.Signal(os.Interrupt) }
	stdout, outErr := p.command.StdoutPipe()
	stderr, errErr := p.command.StderrPipe()
	if err := errors.Join(outErr, errErr, p.command.Start()); err != nil {
		return nil, err
	}
	go p.readLog(stderr)
	line, _ := bufio.NewReader(stdout).ReadString('\n') // A server that ends has said why.
	var ready bool
	if p.url, ready = strings.CutPrefix(strings.TrimSpace(line), "Open "); !ready {
		return nil, errors.Join(errors.New("the server did not start"), p.stop())
	}
	return p, nil
}

func (p *process) readLog(log io.Reader) {
	defer close(p.censuses)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var c census
		_, figures, _ := strings.Cut(lines.Text(), "msg=census ")
		if _, err := fmt.Sscanf(figures, "heap=%d goroutines=%d", &c.heap, &c.goroutines); err == nil {
			p.censuses <- c
			continue
		}
		if strings.Contains(lines.Text(), " level=") && !strings.Contains(lines.Text(), " level=INFO ") {
			p.complaints++
		}
		fmt.Fprintln(os.Stderr, lines.Text())
	}
}

// measure takes a census, and prints it as a row.
func (p *process) measure(ctx context.Context, label string) (census, error) {
	if ctx.Err() != nil {
		return census{}, errors.New("interrupted before the run was over")
	}
	if err := p.command.Process.Signal(syscall.SIGUSR1); err != nil {
		return census{}, err
	}
	select {
	case c, running := <-p.censuses:
		if !running {
			return c, errors.New("the server has ended")
		}
		fmt.Printf("%-10s %14d %11d\n", label, c.heap/1000, c.goroutines)
		return c, nil
	case <-time.After(answerLimit):
		_ = p.command.Process.Signal(syscall.SIGQUIT) // It ends, and shows where its goroutines are.
		return census{}, fmt.Errorf("the server took no census within %v", answerLimit)
	}
}

// stop ends the server as Ctrl-C does, and returns anything that went wrong in it.
func (p *process) stop() error {
	_ = p.command.Process.Signal(os.Interrupt) // Wait tells of one that has ended.
	defer time.AfterFunc(answerLimit, func() { _ = p.command.Process.Kill() }).Stop()
	for range p.censuses { //nolint:revive // The log must be read to its end before Wait closes it.
	}
	if err := p.command.Wait(); err != nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("the server failed: %w", err)
	}
	if p.complaints > 0 {
		return fmt.Errorf("the server logged %d warnings or errors", p.complaints)
	}
	return nil
}

//go:build unix

// Soak churns bots through the rooms of a real server, and fails unless the server's
// heap and goroutines end where they began. scripts/soak runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/wait"
)

const (
	usualLength = 20 * time.Minute

	// warmUp fills what a process allocates once: caches of types, and tables that keep the size of their busiest moment.
	warmUp = time.Minute

	// settling outlasts all that a server keeps for someone who has vanished: a silent
	// connection for 10 s, and then the seat.
	settling = server.SeatHold + 15*time.Second

	// heapSlack allows for a busier moment than the warm-up had: Go keeps the records of goroutines and timers.
	heapSlack = 256 << 10

	// looks is how many times the server is measured under load.
	looks = 10
)

func main() {
	program := flag.String("server", "", "the program whose serve command is soaked")
	bots := flag.Int("bots", 200, "how many bots come and go at once")
	seed := flag.Uint64("seed", 1, "picks what the bots do")
	flag.Parse()
	length, err := usualLength, error(nil)
	if flag.NArg() > 0 {
		length, err = time.ParseDuration(flag.Arg(0))
	}
	if err != nil || length < time.Second || *bots < 1 || flag.NArg() > 1 || *program == "" {
		fmt.Fprintln(os.Stderr, "usage: scripts/soak [-bots N] [-seed N] [DURATION], with a duration such as 90s or 20m")
		os.Exit(2)
	}
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") // At worst there is a warning.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = soak(ctx, *program, *bots, *seed, length)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func soak(ctx context.Context, program string, bots int, seed uint64, length time.Duration) (err error) {
	p, err := start(ctx, program)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.stop()) }()
	fmt.Printf("%d bots for %v with seed %d, after %v of the same to warm one-time caches.\n", bots, length, seed, warmUp)
	fmt.Printf("The start and the end are each %v after the last bot has gone.\n\n", settling)
	fmt.Printf("%-10s %14s %11s\n", "", "Live heap, kB", "Goroutines")
	if _, err := p.measure(ctx, "cold"); err != nil {
		return err
	}
	first, err := newCrowd(p.url, ^seed).churn(ctx, p, bots, warmUp, 0, "start")
	if err != nil {
		return err
	}
	c := newCrowd(p.url, seed)
	last, err := c.churn(ctx, p, bots, length, looks, "end")
	if err != nil {
		return err
	}
	return errors.Join(c.tally.report(), compare(first, last))
}

// churn runs the bots for a time in which it looks at the server, and returns how that is once they have long gone.
func (c *crowd) churn(ctx context.Context, p *process, bots int, length time.Duration, looks int, label string) (census, error) {
	began, disperse := time.Now(), c.gather(ctx, bots)
	var err error
	for i := 1; i <= looks && err == nil; i++ {
		at := length * time.Duration(i) / time.Duration(looks)
		wait.For(ctx, at-time.Since(began))
		_, err = p.measure(ctx, at.Round(time.Second).String())
	}
	if err == nil {
		wait.For(ctx, length-time.Since(began))
	}
	if disperse(); err != nil {
		return census{}, err
	}
	wait.For(ctx, settling)
	return p.measure(ctx, label)
}

func compare(first, last census) error {
	if last.goroutines > first.goroutines {
		return fmt.Errorf("the server has %d more goroutines than it began with", last.goroutines-first.goroutines)
	}
	if grown := last.heap - first.heap; grown > heapSlack {
		return fmt.Errorf("the server's heap has grown by %d bytes, and %d are allowed", grown, heapSlack)
	}
	fmt.Printf("\nNo goroutine is left, and the heap has changed by %+d bytes of %d allowed.\n", last.heap-first.heap, heapSlack)
	return nil
}

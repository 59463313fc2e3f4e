package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sametick/sametick/remote"
)

// A side is a server on a transport.
type side string

const colyseus side = "Colyseus, WebSocket"

var transportNames = map[remote.Transport]side{remote.WebSocket: "WebSocket", remote.WebTransport: "WebTransport"}

func ours(over remote.Transport) side { return "Sametick, " + transportNames[over] }

func floor(over remote.Transport) side { return "Floor, " + transportNames[over] }

// attempt runs one part of the benchmark within its time, and names it in any error.
func (k *kit) attempt(ctx context.Context, w workload, s side, part func(context.Context) error) error {
	limit := k.length + setUpLimit
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it was not done after %v", limit))
	defer cancel()
	if err := part(ctx); err != nil {
		return fmt.Errorf("%s, on %s: %w", s, w.title, err)
	}
	return nil
}

// verifyAll checks that each side's clients decode the true state of a workload.
func (k *kit) verifyAll(ctx context.Context, o *outcome) error {
	fmt.Fprintf(os.Stderr, "Checking the true state of %s\n", o.title)
	for _, over := range o.transports() {
		if err := k.attempt(ctx, o.workload, ours(over), func(ctx context.Context) (err error) {
			o.Verified[ours(over)], err = verifySametick(ctx, o.workload, over)
			return err
		}); err != nil {
			return err
		}
	}
	return k.attempt(ctx, o.workload, colyseus, func(ctx context.Context) (err error) {
		o.Verified[colyseus], err = k.verifyColyseus(ctx, o.workload)
		return err
	})
}

// round measures each side once. Colyseus goes first in every other round, and the floor always follows what it imitates.
func (k *kit) round(ctx context.Context, o *outcome, number int) error {
	type turn struct {
		side
		try func(context.Context) (trial, error)
	}
	var turns []turn
	for _, over := range o.transports() {
		turns = append(turns,
			turn{ours(over), func(ctx context.Context) (trial, error) { return k.trySametick(ctx, o.workload, over, "") }},
			turn{floor(over), func(ctx context.Context) (trial, error) {
				return k.tryFloor(ctx, o.workload, over, o.Trials[ours(over)][number])
			}})
	}
	turns = slices.Insert(turns, 1-number%2, turn{colyseus, func(ctx context.Context) (trial, error) { return k.tryColyseus(ctx, o.workload) }})
	for _, turn := range turns {
		var t trial
		if err := k.attempt(ctx, o.workload, turn.side, func(ctx context.Context) (err error) {
			t, err = turn.try(ctx)
			return err
		}); err != nil {
			return err
		}
		o.Trials[turn.side] = append(o.Trials[turn.side], t)
		fmt.Fprintf(os.Stderr, "  %-24s %-23s %8s B/s %7s µs %5s MB\n", o.title, turn.side, figure(t.Down), figure(t.CPU), figure(t.Memory))
	}
	return nil
}

// profile takes trials of its own, since profiling costs time and memory.
func (k *kit) profile(ctx context.Context, workloads []workload, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, w := range workloads {
		for _, over := range w.transports() {
			path := filepath.Join(folder, fmt.Sprintf("%s-%s.prof", w.name, over))
			fmt.Fprintln(os.Stderr, "Writing", path)
			if err := k.attempt(ctx, w, ours(over), func(ctx context.Context) error {
				_, err := k.trySametick(ctx, w, over, path)
				return err
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

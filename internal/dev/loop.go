// Package dev is the loop in which a game is written: it rebuilds a program on each save, runs it as
// a child behind a port that stays open, and has the pages that are open reload into their rooms.
package dev

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/sametick/sametick/internal/release"
	"github.com/sametick/sametick/internal/source"
)

// Config describes a loop.
type Config struct {
	Program source.Program
	// Listener takes the pages' requests. Each child has the UDP port of the same number in turn.
	Listener net.Listener
	// Guard is put before all that the listener serves.
	Guard func(http.Handler) http.Handler
	// Log gets the outcome of each build, and what the program prints.
	Log io.Writer
	// OnOpen is called after the first build, whatever came of it.
	OnOpen func()
}

type loop struct {
	Config
	work    string // a folder for the programs
	front   *front
	child   *child          // nil while none is serving
	company json.RawMessage // of the last child that served, until another does
	failure string
}

// Run goes on until ctx is done.
func Run(ctx context.Context, config Config) error {
	root, err := watchedFolder(ctx, config.Program)
	if err != nil {
		return err
	}
	saves, err := watch(root)
	if err != nil {
		return err
	}
	defer saves.close()
	l := &loop{Config: config}
	if l.front, err = newFront(); err != nil {
		return err
	}
	if l.work, err = os.MkdirTemp("", "sametick-dev"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(l.work) }() // The system clears what is left.
	defer func() { l.child.stop() }()
	server := &http.Server{Handler: config.Guard(l.front), ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer server.Close()
	go func() { _ = server.Serve(config.Listener) }() // It ends with Close.

	fmt.Fprintf(l.Log, "Building %s, and again whenever a file in %s is saved…\n", filepath.Base(string(l.Program)), root)
	if l.update(ctx); ctx.Err() == nil {
		l.OnOpen()
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-saves.failed:
			return err
		case <-saves.settled:
			l.update(ctx)
		case <-l.child.done():
			ended := l.child.ending()
			l.child = nil
			l.front.route(nil, "")
			l.report(ctx, ended)
		}
	}
}

// update says nothing if a save has changed nothing, or a log that is kept in the watched folder would never rest.
func (l *loop) update(ctx context.Context) {
	began := time.Now()
	l.front.setBusy()
	changed, err := l.rebuild(ctx)
	if err == nil && (changed || l.failure != "") {
		fmt.Fprintf(l.Log, "Built in %.1f s.\n", time.Since(began).Seconds())
	}
	l.report(ctx, err)
}

func (l *loop) report(ctx context.Context, err error) {
	failure := ""
	if err != nil && ctx.Err() == nil {
		if failure = err.Error(); failure != l.failure {
			fmt.Fprintln(l.Log, failure)
		}
	}
	l.failure = failure
	l.front.setFailure(failure)
}

// rebuild leaves the last good build playing if this one fails.
func (l *loop) rebuild(ctx context.Context) (changed bool, err error) {
	// Go links nothing if this file is up to date. Leaving out the debugger's tables halves the time if it is not.
	built := filepath.Join(l.work, "built")
	if err := release.Compile(ctx, l.Program, source.Native, built, "-ldflags=-w", "-buildvcs=false"); err != nil {
		return false, err
	}
	program, err := os.ReadFile(built)
	if err != nil {
		return false, err
	}
	if sum := sha256.Sum256(program); l.child == nil || l.child.sum != sum {
		return true, l.replace(ctx, program, sum)
	}
	// Only the view can have changed, so the matches play on.
	page, err := l.child.ask(order{Build: true})
	if changed = err == nil && page.Page != l.child.page; changed {
		l.child.page = page.Page
		l.front.route(l.child.url, rand.Text())
	}
	return changed, err
}

func (l *loop) replace(ctx context.Context, program []byte, sum [sha256.Size]byte) error {
	next := newChild()
	if err := next.spawn(ctx, l.work, string(l.Program), program, l.Log); err != nil {
		return err
	}
	page, err := next.ask(order{Build: true})
	if err != nil {
		next.stop()
		return err
	}
	next.sum, next.page = sum, page.Page

	l.front.hold()
	if l.child != nil {
		if last, err := l.child.ask(order{Describe: true}); err == nil {
			l.company = last.Company
		}
		l.child.stop()
		l.child = nil
	}
	if err := next.open(l.Listener.Addr().String(), l.company); err != nil {
		next.stop()
		l.front.route(nil, "")
		return err
	}
	l.child, l.company = next, nil
	l.front.route(next.url, rand.Text())
	return nil
}

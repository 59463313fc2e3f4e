//go:build !js

package cli

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/page"
)

const (
	// parcelPath is the variable that has Main build the page into a file, and do nothing else.
	parcelPath = "SAMETICK_PAGE_PARCEL"

	// parcelOfLab is the variable that makes that the lab.
	parcelOfLab = "SAMETICK_LAB_PARCEL"

	// builderExit is how long an interrupted builder has to stop its compiler and tidy up.
	builderExit = 3 * time.Second
)

// buildApart builds the page in another copy of this program. Bundling takes several times
// the memory that serving does, and a Go process never gives all of that back.
func (e *env) buildApart(ctx context.Context, games []*sametick.Game, progress func(step string)) (http.Handler, error) {
	return e.apart(ctx, false, func() (http.Handler, error) { return page.Build(ctx, games, progress) })
}

// buildLabApart is buildApart for the lab.
func (e *env) buildLabApart(ctx context.Context) (http.Handler, error) {
	return e.apart(ctx, true, func() (http.Handler, error) { return page.BuildLab(ctx, e.step) })
}

func (e *env) apart(ctx context.Context, lab bool, buildHere func() (http.Handler, error)) (http.Handler, error) {
	parcel, err := e.fetchParcel(ctx, lab)
	if err == nil {
		return parcel.Open()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	// The program's own main may do something that only one copy can, such as open a port.
	return buildHere()
}

func (e *env) fetchParcel(ctx context.Context, lab bool) (page.Parcel, error) {
	program, err := os.Executable()
	if err != nil {
		return page.Parcel{}, err
	}
	file, err := os.CreateTemp("", "sametick-page")
	if err != nil {
		return page.Parcel{}, err
	}
	defer func() { _ = os.Remove(file.Name()) }() // The system clears what is left.
	defer file.Close()
	builder := e.command(ctx, program)
	builder.Env = append(os.Environ(), parcelPath+"="+file.Name(), parcelOfLab+"="+strconv.FormatBool(lab))
	if err := builder.Run(); err != nil {
		return page.Parcel{}, err
	}
	return page.Unpack(file)
}

// command returns another program, to be run with this one's arguments and interrupted with it.
func (e *env) command(ctx context.Context, program string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, os.Args[1:]...)
	cmd.Stderr, cmd.WaitDelay = e.stderr, builderExit
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	return cmd
}

// packPage is the other copy's part. If it fails, the first finds no whole parcel.
func (e *env) packPage(path string) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	var built http.Handler
	if os.Getenv(parcelOfLab) == "true" {
		built, err = page.BuildLab(e.ctx, e.step)
	} else {
		built, err = page.Build(e.ctx, e.games, e.step)
	}
	_ = page.Pack(file, built, err)
}

//go:build !js

package cli

import (
	"errors"
	"fmt"

	"github.com/sametick/sametick/internal/ice"
	"github.com/sametick/sametick/internal/page"
)

type buildCommand struct {
	Static string `placeholder:"DIR" help:"The folder to write the site into. It is made if need be, and other files in it are left alone."`
	iceFlag
}

func (c buildCommand) Validate() error {
	if c.Static == "" {
		return errors.New("say where the site goes, as in `build --static site`")
	}
	return nil
}

func (c buildCommand) Run(e *env) error {
	servers, err := ice.Parse(c.ICE)
	if err != nil {
		return err
	}
	written, err := e.exportPage(e.ctx, e.games, page.Static{Dir: c.Static, ICE: servers, Lab: true}, e.step)
	if err != nil && e.ctx.Err() != nil {
		return errInterrupted
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(e.stdout, "Wrote %d files, %.1f MB, to %s\n", written.Files, float64(written.Bytes)/1e6, c.Static)
	return nil
}

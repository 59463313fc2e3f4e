//go:build !js

package cli

import (
	"errors"
	"fmt"

	"github.com/sametick/sametick/internal/page"
)

type buildCommand struct {
	Static string `placeholder:"DIR" help:"The folder to write the site into. It is made if need be, and other files in it are left alone."`
	Page   string `placeholder:"FILE" variable:"SAMETICK_BUILD_PAGE" help:"The file to write the page into, for this very program's serve --page."`
	iceFlag
	labFlag
}

func (c buildCommand) Validate() error {
	if c.Static == "" && c.Page == "" {
		return errors.New("say what to write, as in `build --static site` or `build --page FILE`")
	}
	return nil
}

func (c buildCommand) Run(e *env) (err error) {
	if c.Static != "" {
		err = c.export(e)
	}
	if c.Page != "" && err == nil {
		err = c.savePage(e)
	}
	if err != nil && e.ctx.Err() != nil {
		return errInterrupted
	}
	return err
}

func (c buildCommand) export(e *env) error {
	servers, err := c.servers()
	if err != nil {
		return err
	}
	written, err := e.exportPage(e.ctx, e.games, page.Static{Dir: c.Static, ICE: servers, Lab: !c.NoLab}, e.step)
	if err != nil {
		return err
	}
	fmt.Fprintf(e.stdout, "Wrote %d files, %.1f MB, to %s\n", written.Files, float64(written.Bytes)/1e6, c.Static)
	return nil
}

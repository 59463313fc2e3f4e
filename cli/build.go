//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/internal/release"
	"github.com/sametick/sametick/internal/source"
)

type buildCommand struct {
	Output string `short:"o" placeholder:"FILE" help:"The program to write (default: its name, in dist/)."`
	OS     string `name:"os" placeholder:"NAME" help:"The system that it is for: linux, macos or windows (default: this one)."`
	Arch   string `placeholder:"NAME" help:"The processor that it is for: amd64 or arm64 (default: this one)."`
	Static string `placeholder:"DIR" help:"Write a site that needs no server into this folder, in place of a program. Other files in it are left alone."`
	iceFlag
	labFlag
}

// goSystems gives Go's name for each system.
var goSystems = map[string]string{"linux": "linux", "macos": "darwin", "darwin": "darwin", "windows": "windows"}

// Validate is called by the parser.
func (c buildCommand) Validate() error {
	switch {
	case c.OS != "" && goSystems[c.OS] == "":
		return fmt.Errorf("--os cannot be %q: use linux, macos or windows", c.OS)
	case c.Arch != "" && c.Arch != "amd64" && c.Arch != "arm64":
		return fmt.Errorf("--arch cannot be %q: use amd64 or arm64", c.Arch)
	case c.Static != "" && c.Output+c.OS+c.Arch != "":
		return errors.New("--static writes a site and no program: leave out --output, --os and --arch")
	}
	return nil
}

func (c buildCommand) Run(e *env) error {
	err := c.build(e)
	if err != nil && e.ctx.Err() != nil {
		return errInterrupted
	}
	return err
}

func (c buildCommand) build(e *env) error {
	servers, err := c.servers()
	if err != nil {
		return err
	}
	if c.Static == "" && len(servers) > 0 {
		e.step("Leaving out the ICE servers, since a program takes them when it serves")
	}
	program, isOwn, err := e.findProject(e.ctx)
	switch {
	case err != nil:
		return err
	case !isOwn:
		return e.delegate(program)
	case c.Static == "":
		return c.writeProgram(e, program)
	}
	written, err := e.exportPage(e.ctx, e.games, page.Static{Dir: c.Static, ICE: servers, Lab: !c.NoLab}, e.step)
	if err == nil {
		fmt.Fprintf(e.stdout, "Wrote %d files, %.1f MB, to %s\n", written.Files, float64(written.Bytes)/1e6, c.Static)
	}
	return err
}

func (c buildCommand) writeProgram(e *env, program source.Program) (err error) {
	to := source.Platform{
		OS:   cmp.Or(goSystems[c.OS], os.Getenv("GOOS"), source.Native.OS),
		Arch: cmp.Or(c.Arch, os.Getenv("GOARCH"), source.Native.Arch),
	}
	if c.Output == "" {
		if c.Output, err = release.UsualFile(e.ctx, program, to); err != nil {
			return err
		}
	}
	if err := release.Prepare(c.Output); err != nil { // It should not wait for a long build.
		return fmt.Errorf("--output %s: %w: give the name of a new file", c.Output, withoutPath(err))
	}
	var whole page.Whole
	if whole.Page, err = e.buildPage(e.ctx, e.games, e.step); err == nil && !c.NoLab {
		whole.Lab, err = page.BuildLabIfAble(e.ctx, e.step)
	}
	if err != nil {
		return err
	}
	e.step(fmt.Sprintf("Compiling the program for %s/%s", to.OS, to.Arch))
	if err := release.Build(e.ctx, program, to, whole.Pack(), c.Output); err != nil {
		return err
	}
	written, err := os.Stat(c.Output)
	if err == nil {
		fmt.Fprintf(e.stdout, "Wrote %s, %.1f MB\n", c.Output, float64(written.Size())/1e6)
	}
	return err
}

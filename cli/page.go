//go:build !js

package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/sametick/sametick/internal/page"
)

// labFlag is shared by the commands that make a page.
type labFlag struct {
	NoLab bool `help:"Leave out the lab, and the link to it."`
}

type pageFlags struct {
	Page string `placeholder:"FILE" help:"Serve the page that this very program wrote with build --page, and so need neither Go nor Node."`
	labFlag
}

// site returns the page, with its lab if it is to have one. Stop ends any build of that.
func (c serveCommand) site(e *env, log *slog.Logger) (site http.Handler, stop func(), err error) {
	buildLab := e.buildLabApart
	if c.Page == "" {
		site, err = e.buildPage(e.ctx, e.games, e.step)
	} else if saved, loadErr := page.Load(c.Page); loadErr != nil {
		err = fmt.Errorf("--page %s: %w: have this program's build command write it", c.Page, withoutPath(loadErr))
	} else {
		site, c.NoLab = saved.Page, c.NoLab || saved.Lab == nil
		buildLab = func(context.Context) (http.Handler, error) { return saved.Lab, nil }
	}
	if err != nil {
		return nil, nil, err
	}
	stop = func() {}
	if c.NoLab {
		site = page.WithoutLab(site)
	} else {
		site, stop = page.WithLab(e.ctx, site, buildLab, log)
	}
	if c.wrap != nil {
		site = c.wrap(site)
	}
	return site, stop, nil
}

// savePage is build --page.
func (c buildCommand) savePage(e *env) (err error) {
	refused := func(err error) error {
		return fmt.Errorf("--page %s: %w: give the name of a new file", c.Page, withoutPath(err))
	}
	if err := page.CheckSave(c.Page); err != nil { // It should not wait for a long build.
		return refused(err)
	}
	var whole page.Whole
	if whole.Page, err = e.buildPage(e.ctx, e.games, e.step); err == nil && !c.NoLab {
		whole.Lab, err = page.BuildLabIfAble(e.ctx, e.step)
	}
	if err != nil {
		return err
	}
	size, err := whole.Save(c.Page)
	if err != nil {
		return refused(err)
	}
	fmt.Fprintf(e.stdout, "Wrote the page, %.1f MB, to %s\n", float64(size)/1e6, c.Page)
	return nil
}

//go:build !js

package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/sametick/sametick/internal/page"
)

// labFlag is shared by the commands that make a page.
type labFlag struct {
	NoLab bool `help:"Leave out the lab, and the link to it."`
}

// site returns the page, with its lab if it is to have one. Stop ends any build of that.
func (c serveCommand) site(e *env, log *slog.Logger) (site http.Handler, stop func(), err error) {
	buildLab, hasLab := e.buildLabApart, page.LabIsPossible()
	if e.carriedPage == "" {
		site, err = e.buildPage(e.ctx, e.games, e.step)
	} else if carried, unpackErr := page.UnpackWhole(strings.NewReader(e.carriedPage)); unpackErr != nil {
		err = fmt.Errorf("this program has a page inside, and %w: build it again", unpackErr)
	} else {
		site, hasLab = carried.Page, carried.Lab != nil
		buildLab = func(context.Context) (http.Handler, error) { return carried.Lab, nil }
	}
	if err != nil {
		return nil, nil, err
	}
	stop = func() {}
	if c.NoLab || !hasLab {
		site = page.WithoutLab(site)
	} else {
		site, stop = page.WithLab(e.ctx, site, buildLab, log)
	}
	if c.wrap != nil {
		site = c.wrap(site)
	}
	return site, stop, nil
}

type typesCommand struct{}

func (typesCommand) Run(e *env) error {
	program, isOwn, err := e.findProject(e.ctx)
	if err != nil {
		return err
	} else if !isOwn {
		return e.delegate(program)
	}
	return page.WriteTypes(e.ctx, e.games)
}

//go:build !js

package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sametick/sametick/internal/vet"
)

type vetCommand struct {
	Packages []string `arg:"" optional:"" default:"./..." help:"The packages to check, as the go command names them. The default is ./..., all in and under this folder."`
}

func (c vetCommand) Run(e *env) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	report, err := vet.Run(e.ctx, here, c.Packages, e.step)
	if err != nil && e.ctx.Err() != nil {
		return errInterrupted
	} else if err != nil {
		return err
	}
	for _, finding := range report.Findings {
		if short, err := filepath.Rel(here, finding.Position.Filename); err == nil && filepath.IsLocal(short) {
			finding.Position.Filename = short
		}
		fmt.Fprintln(e.stdout, finding)
	}
	switch count := len(report.Findings); count {
	case 0:
		fmt.Fprintf(e.stdout, "Found nothing that breaks prediction in %s\n", strings.Join(report.Packages, ", "))
		return nil
	case 1:
		return errors.New("1 finding")
	default:
		return fmt.Errorf("%d findings", count)
	}
}

//go:build !js

package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/sametick/sametick/internal/release"
	"github.com/sametick/sametick/internal/source"
)

// An explainedError is the exit status of another program, which has said why.
type explainedError int

func (explainedError) Error() string { return "the game's own program failed" }

// delegate has a game's own program run this command, since only that knows its games, and its release of the engine.
func (e *env) delegate(program source.Program) error {
	work, err := os.MkdirTemp("", "sametick")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }() // The system clears what is left.
	e.step("Compiling " + string(program))
	file := filepath.Join(work, "game.exe")
	if err := release.Compile(e.ctx, program, source.Native, file, "-ldflags=-w"); err != nil {
		return err
	}
	cmd := e.command(e.ctx, file)
	cmd.Args[0], cmd.Stdout = os.Args[0], e.stdout // Its complaints then begin with the name that was typed.
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
		return explainedError(exit.ExitCode())
	}
	return err
}

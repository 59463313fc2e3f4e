package vet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// patience is how long the go command may take before the user is told what it is doing.
const patience = 2 * time.Second

type goCommand struct {
	ctx  context.Context
	dir  string
	env  []string
	slow func(step string)
}

// compile has `go list` compile packages, and returns what it and the compiler said.
func (g goCommand) compile(step string, args ...string) (listed []byte, remarks string, err error) {
	told := make(chan struct{})
	waiting := time.AfterFunc(patience, func() {
		g.slow(step)
		close(told)
	})
	var stderr bytes.Buffer
	cmd := exec.CommandContext(g.ctx, "go", append([]string{"list", "-export", "-buildvcs=false"}, args...)...)
	cmd.Dir, cmd.Stderr = g.dir, &stderr
	cmd.Env = append(cmd.Environ(), g.env...)
	listed, err = cmd.Output()
	if !waiting.Stop() {
		<-told
	}
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, "", errors.New("the go command is not on the PATH: vet needs it to read the game's source")
	case err != nil && stderr.Len() > 0:
		return nil, "", fmt.Errorf("nothing was checked, since the go command failed:\n%s", strings.TrimSpace(stderr.String()))
	case err != nil:
		return nil, "", fmt.Errorf("go list: %w", err)
	}
	return listed, stderr.String(), nil
}

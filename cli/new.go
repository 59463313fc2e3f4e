//go:build !js

package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/sametick/sametick/internal/scaffold"
	"github.com/sametick/sametick/internal/source"
)

type newCommand struct {
	Dir    string `arg:"" name:"dir" help:"A new folder, or an empty one. The game is named after it."`
	Module string `placeholder:"PATH" help:"The module's path (default: example.com/ and the game's name)."`
}

func (c newCommand) Run(e *env) error {
	if err := scaffold.CheckModule(c.Module); err != nil {
		return fmt.Errorf("--module: %w", err)
	}
	if err := scaffold.CheckFolder(c.Dir); err != nil {
		return err
	}
	engine, err := source.OwnEngine(e.ctx)
	if err != nil {
		return err
	}
	if err := scaffold.Write(c.Dir, c.Module, engine); err != nil {
		return err
	}
	fmt.Fprintf(e.stdout, "Wrote a game into %s. To play it, and have it rebuilt as you edit:\n\n\tcd %s\n\tgo run . dev\n", c.Dir, shellWord(c.Dir))
	return nil
}

var plainWord = regexp.MustCompile(`^[\w./\\:-]+$`)

// shellWord quotes a path so that it can be pasted.
func shellWord(path string) string {
	if plainWord.MatchString(path) && (runtime.GOOS == "windows" || !strings.Contains(path, `\`)) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

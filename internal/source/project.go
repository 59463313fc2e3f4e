package source

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

// Project returns the program that a developer's command is meant for, and whether that is the running one. A game's
// own program means itself. The sametick command means the game in whose folder it is run, if there is one.
func Project(ctx context.Context) (p Program, isOwn bool, err error) {
	if info, ok := debug.ReadBuildInfo(); ok && info.Path == EnginePath+"/cmd/sametick" {
		if p, err = Program(".").nearest(ctx); p != "" || err != nil {
			return p, false, err
		}
	}
	p, err = Own(ctx)
	return p, true, err
}

// nearest returns the game's program that is in a folder or around it, or else the only one in that module, or else "".
func (p Program) nearest(ctx context.Context) (Program, error) {
	module, err := p.ModuleDir(ctx)
	if module == "" {
		return "", err
	}
	// With -e, a program is listed though it does not compile, which is when it is most in need of dev.
	listed, err := Program(module).Go(ctx, Browser, "list", "-e", "-f", `{{.Name}} {{join .Imports " "}}{{"\t"}}{{.ImportPath}}{{"\t"}}{{.Dir}}`, "./...")
	if err != nil {
		return "", err
	}
	var programs []string
	inEngine := false
	for line := range strings.SplitSeq(listed, "\n") {
		fields := strings.SplitN(line, "\t", 3)
		if words := strings.Fields(fields[0]); len(fields) < 3 || !slices.Contains(words, EnginePath+"/cli") || words[0] != "main" {
			continue
		}
		if fields[1] == EnginePath+"/cmd/sametick" {
			inEngine = true
		} else {
			programs = append(programs, fields[2])
		}
	}
	if around := p.within(programs); around != "" || inEngine || len(programs) == 0 {
		return around, nil
	}
	if len(programs) > 1 {
		return "", fmt.Errorf("this module has %d programs that call cli.Main: run this in the folder of one, such as %s", len(programs), programs[0])
	}
	return Program(programs[0]), nil
}

// within returns the innermost of some folders that is p or holds it, or "".
func (p Program) within(folders []string) Program {
	for dir, _ := filepath.Abs(string(p)); ; dir = filepath.Dir(dir) {
		here, _ := os.Stat(dir)
		for _, folder := range folders {
			if there, err := os.Stat(folder); err == nil && here != nil && os.SameFile(here, there) {
				return Program(folder)
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

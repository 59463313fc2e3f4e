// Package vet finds what would make a game's rules compute differently on two machines.
//
// It takes types from the go command's export data, which needs only the standard library: every
// game's program links this package, and so would have to fetch and compile whatever it imports.
package vet

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// A Finding is one thing to change.
type Finding struct {
	Position token.Position
	Fault    string
	Advice   string
}

func (f Finding) String() string { return fmt.Sprintf("%s: %s: %s", f.Position, f.Fault, f.Advice) }

// A Report is what came of checking some packages.
type Report struct {
	Packages []string // the import paths of those that hold game code
	Findings []Finding
}

// Run checks the game code in the packages that patterns name, as the go command reads them in dir.
// It calls slow, from another goroutine, with the name of each step that keeps it waiting.
func Run(ctx context.Context, dir string, patterns []string, slow func(step string)) (Report, error) {
	tool := goCommand{ctx: ctx, dir: dir, slow: slow}
	p, err := load(tool, patterns)
	if err != nil {
		return Report{}, err
	}
	c := &checker{program: p, scope: findScope(p), flow: newFlow(p)}
	packages := c.scope.packages()
	if len(packages) == 0 {
		return Report{}, fmt.Errorf("there is no game code in %s: name the packages that declare a game, in files that the browser's build has too",
			strings.Join(patterns, " "))
	}
	c.checkUses()
	c.checkState()
	if err := c.checkFusion(tool, packages); err != nil {
		return Report{}, err
	}
	c.applyAllowances(packages)

	slices.SortFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Position.Filename, b.Position.Filename), cmp.Compare(a.Position.Offset, b.Position.Offset),
			cmp.Compare(a.Fault, b.Fault), cmp.Compare(a.Advice, b.Advice))
	})
	report := Report{Findings: slices.Compact(c.findings)}
	for _, pkg := range packages {
		report.Packages = append(report.Packages, pkg.ImportPath)
	}
	return report, nil
}

type checker struct {
	*program
	scope    *scope
	flow     *flow
	findings []Finding
}

func (c *checker) report(at token.Pos, fault, advice string) {
	c.findings = append(c.findings, Finding{c.fset.PositionFor(at, false), fault, advice})
}

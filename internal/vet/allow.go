package vet

import (
	"bytes"
	"go/ast"
	"slices"
	"strings"
)

const allowance = "//sametick:allow"

// applyAllowances drops the findings of each line that ends in an allowance, or has one alone above it.
func (c *checker) applyAllowances(packages []*pkg) {
	for _, pkg := range packages {
		for _, f := range pkg.files {
			for _, group := range f.Comments {
				for _, comment := range group.List {
					c.applyAllowance(f, comment)
				}
			}
		}
	}
}

func (c *checker) applyAllowance(f *file, comment *ast.Comment) {
	words := strings.Fields(comment.Text)
	if words[0] != allowance {
		return
	}
	if len(words) == 1 {
		c.report(comment.Pos(), allowance+" gives no reason", "write after it why the line cannot make two machines differ")
		return
	}
	at := c.fset.PositionFor(comment.Pos(), false)
	if before := f.source[at.Offset-at.Column+1 : at.Offset]; len(bytes.TrimSpace(before)) == 0 {
		at.Line++
	}
	c.findings = slices.DeleteFunc(c.findings, func(found Finding) bool {
		return found.Position.Filename == at.Filename && found.Position.Line == at.Line
	})
}

// Package web is the page's TypeScript. It is a Go package only so that go mod vendor copies these files.
package web

import "embed"

//go:embed *.ts *.html */*
var _ embed.FS

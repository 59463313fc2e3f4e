// Browser is the half of the embed example that runs in the page, as WebAssembly. It lists the same games as the server.
package main

import (
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/examples/internal/tag"
)

func main() { cli.Main(tag.Game()) }

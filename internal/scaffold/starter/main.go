// This program serves the game, and has all of Sametick's commands: run it with --help.
// Compiled for a browser, it is the game's client, so keep no secrets in it.
package main

import (
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/internal/scaffold/starter/game"
)

func main() { cli.Main(game.New()) }

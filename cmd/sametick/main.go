// Sametick serves its games to browsers, and measures how they play over a
// network. Run it with --help for its commands.
package main

import (
	"github.com/sametick/sametick/cli"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/swarm"
)

func main() { cli.Main(arena.Game(), shipyard.Game(), wizards.Game(), hoverjet.Game(), swarm.Game()) }

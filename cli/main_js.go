package cli

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/bridge"
)

// Main plays, in a browser, the game that the page asks for. It never returns.
func Main(games ...*sametick.Game) { bridge.Run(games) }

//go:build !js

package cli_test

import (
	"os"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/cli"
)

// A game's main function is the call to Main. The line before it stands in for a shell.
func ExampleMain() {
	os.Args = []string{"tag", "types", "--help"}
	cli.Main(sametick.NewGame("tag"))
	// Output:
	// Usage: tag types
	//
	// Write the TypeScript types of each game's view.
	//
	// Flags:
	//   -h, --help    Show context-sensitive help.
}
